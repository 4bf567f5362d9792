/**
 * When to give way on one GPU. It is told the time, and does nothing but decide.
 *
 * A GPU serves its programs in turns, so one that wants all of it gets half beside us, and far less if it waits for
 * each of its kernels. The driver may meanwhile credit all of a sample to either. What a program wants is seen only
 * while we stand still. So any sign of one leads to a look: a short pause, which becomes a yield if the load then passes
 * the ceiling.
 */
import type { YieldCause, YieldSettings, Yielding } from '../api/yielding.ts';
import type { Observation } from './census.ts';

/**
 * For each way of attributing load: how long a look lasts, how long after we stop the load may still count our own
 * work, and how soon the next look is due while anyone else is about.
 */
const LOOKS = {
  process: { ms: 1200, echoMs: 500, everyMs: 30_000 },
  device: { ms: 2400, echoMs: 2100, everyMs: 5000 },
} as const;

const TIMING = {
  /** A program that shows load after being idle for this long calls for a look. */
  familiarMs: 10_000,
  /** What a program that has opened the GPU is given to show what it wants. */
  newcomerMs: 3000,
  /** How long the load must stay low, or the memory free, before work goes on. */
  quietMs: 2000,
  /** A yield to another program that lasts this long gives up the memory too. */
  releaseAfterMs: 5000,
} as const;

/** Work goes on again below this share of the ceiling, and this many degrees below the limit. */
const RESUME_SHARE = 0.8;
const COOLING_DEGREES = 5;
/** A rise of this many points since the last look calls for another. */
const SUSPICIOUS_RISE = 20;
/** A newcomer reserves its memory at once. If we hold more than this share, we do not wait to see whether it needs it. */
const BULKY_SHARE = 0.05;
/** Room for a context and a little work, so that going on does not at once breach the reserve again. */
const RETURN_BYTES = 2 ** 30;

/** In order of precedence. */
const CAUSES = ['memory', 'load', 'newcomer', 'temperature', 'look'] as const satisfies YieldCause[];
type Cause = (typeof CAUSES)[number];

const gibibytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GiB`;

export class YieldPolicy {
  /** Each holds until its time, which is put off for as long as its grounds last. */
  readonly #grounds = new Map<Cause, { readonly until: number; readonly reason: string }>();
  #held: { readonly since: number; isReleased: boolean } | undefined;
  /** When we last stood still, and the load that proved harmless. */
  #harmless = { at: -Infinity, load: 0 };
  /** When each other process last showed any load. */
  readonly #busyAt = new Map<number, number>();

  decide(seen: Observation, settings: YieldSettings, now: number): Yielding | null {
    this.#weighMemory(seen, settings, now);
    this.#weighLoad(seen, settings, now);
    this.#weighHeat(seen, settings, now);
    if (seen.hasNewcomer) this.#hold('newcomer', now + TIMING.newcomerMs, 'Another program has just opened the GPU.');
    for (const [cause, { until }] of this.#grounds) if (until <= now) this.#grounds.delete(cause);
    if (settings.ceiling < 100) this.#considerLook(seen, settings, now);

    const cause = CAUSES.find((cause) => this.#grounds.has(cause));
    if (!cause) {
      this.#held = undefined;
      return null;
    }
    const held = (this.#held ??= { since: now, isReleased: false });
    held.isReleased ||=
      cause === 'memory' ||
      (cause === 'load' && now - held.since >= TIMING.releaseAfterMs) ||
      (seen.hasNewcomer && isBulky(seen));
    return { hold: held.isReleased ? 'released' : 'paused', cause, reason: this.#grounds.get(cause)!.reason };
  }

  #hold(cause: Cause, until: number, reason: string): void {
    this.#grounds.set(cause, { until, reason });
  }

  #weighMemory({ memory, others }: Observation, { reserve }: YieldSettings, now: number): void {
    if (!memory || !others) return;
    const reserved = (memory.totalBytes * reserve) / 100;
    if (memory.freeBytes >= reserved + (this.#held?.isReleased ? RETURN_BYTES : 0)) return;
    const reason = `Only ${gibibytes(memory.freeBytes)} of the GPU’s memory is free, and ${gibibytes(reserved)} is to be left so.`;
    this.#hold('memory', now + TIMING.quietMs, reason);
  }

  #weighLoad(seen: Observation, { ceiling }: YieldSettings, now: number): void {
    // The others use no more than the whole, so there is nothing left to wait for.
    if (seen.attribution === 'device' && (seen.load ?? 0) <= ceiling) this.#grounds.delete('look');
    if (seen.attribution === 'unavailable' || now - (this.#held?.since ?? now) < LOOKS[seen.attribution].echoMs) return;
    const load = (seen.attribution === 'process' ? seen.latestLoad : seen.others && seen.load) ?? 0;
    if (load > ceiling) {
      this.#hold(
        'load',
        now + TIMING.quietMs,
        `Other programs use ${load}% of the GPU, and the ceiling is ${ceiling}%.`,
      );
    } else if (load > RESUME_SHARE * ceiling && ceiling < 100) {
      const ground = this.#grounds.get('load');
      if (ground) this.#hold('load', now + TIMING.quietMs, ground.reason);
    }
  }

  #weighHeat({ celsius }: Observation, { temperatureLimit: limit }: YieldSettings, now: number): void {
    if (celsius === null || limit === null) return;
    if (celsius <= limit - (this.#grounds.has('temperature') ? COOLING_DEGREES : 0)) return;
    const reason = `The GPU passed ${limit} °C and is at ${celsius} °C. Work goes on at ${limit - COOLING_DEGREES} °C.`;
    this.#hold('temperature', now + TIMING.quietMs, reason);
  }

  #considerLook(
    { attribution, otherLoad, others, hasRival, busy }: Observation,
    { ceiling }: YieldSettings,
    now: number,
  ): void {
    for (const [pid, at] of this.#busyAt) if (now - at > TIMING.familiarMs) this.#busyAt.delete(pid);
    const hasWoken = busy.some((pid) => !this.#busyAt.has(pid));
    for (const pid of busy) this.#busyAt.set(pid, now);
    const load = otherLoad ?? 0;

    if (this.#grounds.has('load')) {
      // Whoever it is must not be trusted when it comes back.
      this.#busyAt.clear();
      this.#harmless = { at: now, load: 0 };
    } else if (this.#grounds.size > 0) {
      this.#harmless = { at: now, load: Math.max(this.#harmless.load, load) };
    } else if (attribution !== 'unavailable') {
      const { ms, everyMs } = LOOKS[attribution];
      const isAnyoneAbout = attribution === 'device' ? !!others : hasRival || busy.length > 0;
      const isDue = isAnyoneAbout && now - this.#harmless.at >= everyMs;
      const hasRisen = load - this.#harmless.load >= (load > ceiling ? 1 : SUSPICIOUS_RISE);
      if (!isDue && !hasWoken && !hasRisen) return;
      this.#harmless = { at: now, load };
      this.#hold('look', now + ms, 'It stands still for a moment, to measure what other programs want.');
    }
  }
}

/** Without our own share, all that is in use may be ours. */
const isBulky = ({ memory, ownBytes }: Observation): boolean =>
  !!memory && (ownBytes ?? memory.totalBytes - memory.freeBytes) > BULKY_SHARE * memory.totalBytes;
