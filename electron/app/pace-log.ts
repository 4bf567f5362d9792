import { HISTORY_SECONDS, PACE_SECONDS, type Pace } from '../api/mining-desk.ts';
import type { MinerStatus } from '../api/mining.ts';
import { budgetShares } from '../mining/miner/budget.ts';

/** Turns the growing counts of one miner into rates. Intervals are the miner's own, so a late status skews nothing. */
export class PaceLog {
  /** The first is the newest that is at least a window old, once there is one. */
  readonly #statuses: MinerStatus[] = [];
  #history: readonly Pace[] = [];

  get history(): readonly Pace[] {
    return this.#history;
  }

  add(status: MinerStatus, at: number): void {
    const statuses = this.#statuses;
    if (status.uptimeSeconds <= (statuses.at(-1)?.uptimeSeconds ?? -1)) return;
    while (statuses[1] && status.uptimeSeconds - statuses[1].uptimeSeconds >= PACE_SECONDS) statuses.shift();
    const [base] = statuses;
    statuses.push(status);
    if (!base) return;
    const kept = this.#history.filter((pace) => at - pace.at < 1000 * HISTORY_SECONDS);
    this.#history = [...kept, paceBetween(base, status, at)];
  }
}

const rounded = (value: number): number => Number(value.toPrecision(4));

function paceBetween(before: MinerStatus, after: MinerStatus, at: number): Pace {
  const growth = (count: (status: MinerStatus) => number) => Math.max(0, count(after) - count(before));
  const seconds = growth(({ uptimeSeconds }) => uptimeSeconds);
  const shares = budgetShares(before.driver.seconds, after.driver.seconds, seconds);
  return {
    at,
    jobs: rounded(growth(({ jobs }) => jobs) / seconds),
    salts: rounded(growth(({ salts }) => salts) / seconds),
    hits: rounded(growth(({ hits }) => hits) / seconds),
    budget: Object.fromEntries(shares.map(([name, share]) => [name, rounded(share)])) as Pace['budget'],
  };
}
