import { expect, vi } from 'vitest';
import type { JobDetail } from '../../../electron/api/jobs.ts';
import { Catalogue } from '../../../electron/jobs/catalogue.ts';
import { shell } from '../../cli/support.ts';
import { asGset, tangle } from '../../support/max-cut.ts';

export const EDGES = tangle(300);
/** It keeps a search to one thread. */
export const SOLVE = ['solve', 'graph.txt', '--algorithm', 'sa', '--reads', '1', '--seed', '40', '--json'];

export type Solved = Record<string, unknown> & { objective: number; assignment: Record<string, number>; job: string };

/** One machine, with a home of its own. */
export function site() {
  const machine = shell({ 'graph.txt': asGset(EDGES) });
  const home = machine.script('printf %s "$WARPSHEET_HOME"').stdout;
  const catalogue = new Catalogue(home);

  const until = (holds: (job: JobDetail) => unknown) =>
    vi.waitUntil(
      async () => {
        const [newest] = await catalogue.list();
        const job = newest && (await catalogue.detail(newest.id));
        return job && Boolean(holds(job)) && job;
      },
      { timeout: 60_000, interval: 50 },
    );

  async function result(command: ReturnType<typeof machine.start>) {
    const { status, stdout, stderr } = await command.ended;
    expect(status, stderr).toBe(0);
    const solved = JSON.parse(stdout) as Solved;
    return { solved, stderr, tasks: (await catalogue.detail(solved.job)).campaign!.tasks };
  }
  return { ...machine, home, catalogue, until, result };
}

export async function joinWorker(url: string, name: string) {
  const worker = shell().start(['worker', '--queue', url, '--name', name, '--backend', 'cpu']);
  await worker.says(/has joined/);
  return worker;
}
