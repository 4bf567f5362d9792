/** A campaign's workers and tasks, for a terminal. */
import type { CampaignView } from '../api/cluster.ts';
import { printable, table } from './output.ts';

export function workerLines({ workers }: CampaignView): string[] {
  const rows = workers.map(({ name, device, task, best, doing }) => [name, device, task ?? '', best ?? '', doing]);
  return rows.length > 0 ? table([['worker', 'device', 'task', 'best', 'doing'], ...rows]) : [];
}

export function taskLines({ tasks }: CampaignView): string[] {
  const rows = tasks.map(({ name, state, best, seconds, worker, ending }) => [
    ...[name, state, best ?? ''],
    ...[seconds.toFixed(1), worker ?? '', ending ?? ''],
  ]);
  return rows.length > 0 ? table([['task', 'state', 'best', 'seconds', 'worker', 'ending'], ...rows]) : [];
}

/** Tells each notice once, and shows the workers whenever they have settled to other tasks. */
export class CampaignTeller {
  /** A job that is slow to answer is described from its last checkpoint, which has older news. */
  readonly #told = new Set<string>();
  #cast: readonly string[] = [];

  news(campaign: CampaignView): string[] {
    const notices = campaign.notices.filter((notice) => !this.#told.has(JSON.stringify(notice)));
    for (const notice of notices) this.#told.add(JSON.stringify(notice));
    const lines = notices.map(({ text }) => printable(text));

    const busy = campaign.workers.filter(({ task }) => task !== null);
    const cast = busy.map(({ name, task, doing }) => `${name} ${task!} ${doing}`);
    const isSettled = busy.every(
      ({ best, doing }) => doing === 'giving way' || (doing === 'searching' && best !== null),
    );
    if (!isSettled || cast.every((part) => this.#cast.includes(part))) return lines;
    this.#cast = cast;
    return [...lines, ...workerLines(campaign)];
  }
}
