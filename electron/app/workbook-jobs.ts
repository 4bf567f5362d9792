import type { Params } from '../api/contract.ts';
import type { NewJob } from '../api/jobs.ts';
import { OPTIMIZE_KIND } from '../api/optimize-job.ts';
import { Refusal } from '../api/refusal.ts';
import { isReadOnly } from '../api/sharing.ts';
import type { Uploads } from './uploads.ts';
import type { Workspace } from './workspace.ts';

/** Poses a job on a copy of the open workbook. The copy is there until `use` has settled. */
export async function onOpenWorkbook<T>(
  { workbook, sharing: { state } }: Workspace,
  uploads: Uploads,
  { model, ...request }: Params<'optimize.start'>,
  use: (job: NewJob) => Promise<T>,
): Promise<T> {
  if (isReadOnly(state)) throw new Refusal('Your link lets you view this workbook, but not solve it.');
  using copy = uploads.lend(`${workbook.state.title.replace(/\.warp$/i, '').slice(0, 60)}.warp`);
  await workbook.request('saveCopy', { path: copy.path });
  return await use({ kind: OPTIMIZE_KIND, path: copy.path, reading: { model }, ...request });
}
