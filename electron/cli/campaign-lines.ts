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
  #lastNotice = '';
  #lastCast = '';

  news(campaign: CampaignView): string[] {
    const { notices, workers } = campaign;
    const told = notices.findIndex((notice) => JSON.stringify(notice) === this.#lastNotice);
    if (notices.length > 0) this.#lastNotice = JSON.stringify(notices.at(-1));
    const lines = notices.slice(told + 1).map(({ text }) => printable(text));

    const busy = workers.filter(({ task }) => task !== null);
    const cast = busy.map(({ name, task, doing }) => `${name} ${task!} ${doing}`);
    const isSettled = busy.every(({ best, doing }) => best !== null || doing === 'giving way');
    if (!isSettled || cast.every((part) => this.#lastCast.split('\n').includes(part))) return lines;
    this.#lastCast = cast.join('\n');
    return [...lines, ...workerLines(campaign)];
  }
}
