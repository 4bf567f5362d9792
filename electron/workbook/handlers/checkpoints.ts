import type { z } from 'zod';
import { NOW, readsWorkbook } from '../../api/checkpoints.ts';
import { ANSWER_PREVIEW } from '../../api/optimize-sheet.ts';
import { Refusal } from '../../api/refusal.ts';
import { workbookRequests } from '../../api/workbook.ts';
import { plotChart } from '../charts/plot.ts';
import { summarise } from '../editing/summary.ts';
import type { OpenWorkbook } from '../open-workbook.ts';
import type { Handlers, Method, Params } from './handlers.ts';
import { viewChanges } from './optimizing.ts';

export const checkpointHandlers = {
  'checkpoints.list': (_, { file }) => ({ checkpoints: file.checkpoints.list(), bytes: file.bytes }),
  'checkpoints.name': ({ id, name }, { file }) =>
    id === NOW ? file.checkpoints.take('request', name) : file.checkpoints.rename(id, name),
  'checkpoints.delete': ({ id }, { file }) => {
    file.checkpoints.remove([id]);
    return null;
  },
  'checkpoints.diff': async ({ from, to, offset, limit }, { archive }) =>
    (await archive.compare(from, to)).page(offset, limit),
  'checkpoints.release': (_, { archive }) => {
    archive.release();
    return null;
  },
  'checkpoints.compact': (_, book) => book.pace('Compacting', book.file.compact()),
} satisfies Partial<Handlers>;

/** Puts the request to the workbook as it was. */
export async function readCheckpoint(
  handlers: Handlers,
  { id, method, params }: Params<'checkpoints.read'>,
  book: OpenWorkbook,
): Promise<unknown> {
  const schemas: Partial<Record<string, z.ZodType>> = workbookRequests;
  const parsed = readsWorkbook(method) ? schemas[method]?.safeParse(params) : undefined;
  if (!parsed?.success) throw new Refusal('That request cannot be made of a checkpoint.');
  const past = await book.archive.preview(id);
  // These two would take many turns, between which the preview might be released.
  const inOneTurn: Partial<Handlers> = {
    'sheet.summary': (selected) => book.pace('Summing', summarise(past.workbook, past.region(selected))),
    'sheet.plot': ({ sheet, key }) => book.pace('Plotting', plotChart(past.workbook, past.sheet(sheet), key)),
  };
  if (id === ANSWER_PREVIEW.id) inOneTurn['sheet.view'] = (request) => viewChanges(past, book, request);
  return { ...handlers, ...inOneTurn }[method as Method](parsed.data as never, past);
}
