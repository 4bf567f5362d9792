import type { TableFormat } from '../../electron/api/optimize-sheet.ts';
import type { Shell } from '../shell/shell.svelte.ts';

/** Hands the selection to the Solvers view, as if it were a file that had been dropped there. */
export function sendToSolvers({ session, sheet, drafts, actions }: Shell, format: TableFormat): void {
  sheet.queue.run(async () => {
    const { cursor } = sheet;
    const { name, text, top } = await session.request('sheet.modelFile', {
      sheet: cursor.sheet.id,
      area: cursor.area,
      format,
    });
    drafts.kind = 'ising';
    drafts.ising.model.useFile(new File([text], name));
    drafts.ising.reading.format = format;
    drafts.ising.topRow = top;
    actions.run('showSolvers');
  });
}
