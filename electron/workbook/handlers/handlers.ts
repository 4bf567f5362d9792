import type { z } from 'zod';
import type { WorkbookResults, workbookRequests } from '../../api/workbook.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
import type { SyncProtocol } from './sync.ts';

/** What the service answers. */
export type ServiceProtocol = SyncProtocol & {
  [M in keyof WorkbookResults]: { params: z.infer<(typeof workbookRequests)[M]>; result: WorkbookResults[M] };
};

export type Method = keyof ServiceProtocol;
export type Params<M extends Method> = ServiceProtocol[M]['params'];
export type Result<M extends Method> = ServiceProtocol[M]['result'];

/** A feature declares its own as `satisfies Partial<Handlers>`, and service.ts gathers them. */
export type Handlers = { [M in Method]: (params: Params<M>, book: OpenWorkbook) => Result<M> | Promise<Result<M>> };
