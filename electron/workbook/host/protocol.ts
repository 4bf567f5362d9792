/** What passes between the supervisor and the engine process. */
import type { Reply } from '../../api/calls.ts';
import type { AppProtocol, Params } from '../../api/contract.ts';
import type { ComputeOptions } from '../../api/devices.ts';
import type { Progress, WorkbookOrigin, WorkbookResults, WorkbookState } from '../../api/workbook.ts';
import type { Launcher } from '../../platform/processes.ts';
import type { SyncProtocol } from '../handlers/sync.ts';

/** The two results that hold a screen of cells come as `json`, which is passed on to the client without being parsed. */
export interface EngineProtocol
  extends SyncProtocol, Pick<AppProtocol, Exclude<keyof WorkbookResults, 'workbook.edit' | 'sheet.view'>> {
  'workbook.edit': { params: Params<'workbook.edit'>; result: { json: string; state: WorkbookState } };
  'sheet.view': { params: Params<'sheet.view'>; result: { json: string } };
  open: { params: { origin: WorkbookOrigin; options: ComputeOptions }; result: WorkbookState };
  saveAs: { params: { path: string }; result: WorkbookState };
  saveCopy: { params: { path: string }; result: null };
  close: { params: null; result: null };
}

/** A `revision` follows each request that has changed the document. */
export type EngineMessage = Reply | { readonly progress: Progress } | { readonly revision: number };

/** Goes beside the parameters of a request that is a guest's. */
export interface Asker {
  readonly guest?: string;
}

export type EngineLauncher = Launcher<EngineMessage>;
