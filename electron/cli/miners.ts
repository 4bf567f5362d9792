/** Steers the miners of a home where there is no app to do it. */
import { Refusal } from '../api/refusal.ts';
import type { Miner, MinerWish } from '../api/yielding.ts';
import { ask, controlIds, controlPath } from '../jobs/control.ts';
import { minerOf, tenant } from '../jobs/holds.ts';
import { WISH_METHODS, isMinerId } from '../jobs/miner-seat.ts';
import { quoted } from '../platform/file-faults.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { report, table, type OutputOptions } from './output.ts';

const PATIENCE_MS = 10_000;

async function tell(ids: readonly string[], method: string): Promise<Miner[]> {
  const tellOne = async (id: string): Promise<Miner[]> =>
    minerOf(id, tenant.safeParse(await ask(controlPath(warpsheetHome(), id), { method }, PATIENCE_MS)).data);
  return (await Promise.all(ids.map(tellOne))).flat();
}

const allMiners = (): Promise<Miner[]> => tell(controlIds(warpsheetHome()).filter(isMinerId), 'status');

function show(miners: readonly Miner[], options: OutputOptions): void {
  const rows = miners.map(({ pid, wish, yielding, status }) => [
    status.label,
    pid,
    status.algorithm,
    status.deviceName,
    status.hits,
    yielding ? `giving way. ${yielding.reason}` : wish,
  ]);
  report(options, miners, () =>
    rows.length === 0
      ? ['There are no miners.']
      : table([['label', 'pid', 'algorithm', 'device', 'hits', 'state'], ...rows]),
  );
}

export async function list(options: OutputOptions): Promise<void> {
  show(await allMiners(), options);
}

/** With no label, it steers them all. */
export async function steer(label: string | undefined, wish: MinerWish, options: OutputOptions): Promise<void> {
  const chosen = (await allMiners()).filter(({ status }) => label === undefined || status.label === label);
  if (label !== undefined && chosen.length === 0) throw new Refusal(`There is no miner named ${quoted(label)}.`);
  const steered = await tell(
    chosen.map(({ id }) => id),
    WISH_METHODS[wish],
  );
  if (steered.length < chosen.length) throw new Refusal('A miner does not answer.');
  show(steered, options);
}
