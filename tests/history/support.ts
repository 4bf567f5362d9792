import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { NOW } from '../../electron/api/checkpoints.ts';
import type { Ticket } from '../../electron/api/tickets.ts';
import type { Command, Progress } from '../../electron/api/workbook.ts';
import { areaNamed } from '../../electron/workbook/authoring.ts';
import { WorkbookService } from '../../electron/workbook/service.ts';
import { WarpFile } from '../../electron/workbook/storage/warp-file.ts';
import { temporaryFolder } from '../app/support/temporary.ts';
import { contentsOf, createWarp } from '../storage/support.ts';

export const newWarp = (name = 'book.warp') => createWarp(join(temporaryFolder(), name));

export type Loose = { type: Command['type'] } & Record<string, unknown>;
export const typing = (area: string, text: string): Loose => ({ type: 'enter', area: areaNamed(area), text });
export const rows = (type: 'insertLines' | 'deleteLines', first: number, count = 1): Loose => ({
  type,
  axis: 'rows',
  index: first - 1,
  count,
});

/** A workbook behind the real service. Commands go to its first sheet unless they name another. */
export async function openBook(path = newWarp(), onProgress?: (progress: Progress) => void) {
  const service = await WorkbookService.open({ kind: 'file', path }, { backend: 'cpu', device: 0, onProgress });
  onTestFinished(() => service.close());
  const state = () => service.request('workbook.state', {});
  const sheet = (await state()).sheets[0]!.id;
  const run = (command: Loose, ticket?: Ticket, guest?: string) =>
    service.request('workbook.edit', { command: { sheet, ...command } as Command, ticket }, guest);
  const contents = () => {
    using copy = WarpFile.openCopy(path);
    return contentsOf(copy.document);
  };
  return {
    path,
    service,
    sheet,
    state,
    run,
    contents,
    cells: () => contents().sheets[0]!.cells,
    runAll: async (...commands: Loose[]) => {
      for (const command of commands) await run(command);
    },
    name: async (name: string) => (await service.request('checkpoints.name', { id: NOW, name })).id,
    list: async () => (await service.request('checkpoints.list', {})).checkpoints,
    diff: async (from: string, to = NOW, offset = 0, limit = 1000) => {
      const { differences } = await service.request('checkpoints.diff', { from, to, offset, limit });
      return differences.map(({ change, place, before, after }) => `${change} ${place}: ${before} > ${after}`);
    },
  };
}
export type Book = Awaited<ReturnType<typeof openBook>>;
