/** Turns NVML's samples of one GPU into what other programs are doing there. It keeps no clock of its own. */
import type { GpuContext, GpuSample, ProcessLoad } from '../addon/nvml.ts';
import type { GpuReadings } from '../api/yielding.ts';

/** An idle process gets no more samples, so its last one is believed for no longer than the slowest driver's period. */
const LOAD_LIFE_MS = 1200;
/** A driver may credit a whole sample to whichever process it finds running, so only a mean shows their shares. */
const MEAN_MS = 2000;
/** While a context of ours is being made or destroyed, our notes and the driver's list disagree for up to this long. */
const TRANSITION_MS = 2000;

/** Memory that no listed process owns gives away a hidden one, if it is as much as a context and no passing mismatch. */
const HIDDEN = { bytes: 64 * 2 ** 20, afterMs: 300 };

export interface Observation extends Omit<GpuReadings, 'device'> {
  /** The newest of the figures that `otherLoad` is the mean of. */
  readonly latestLoad: number | null;
  /** Whether another program has opened the GPU for computing since the last sample. */
  readonly hasNewcomer: boolean;
  /** Whether any has it open for computing, and not only for drawing. */
  readonly hasRival: boolean;
  /** The other processes that show any load, if the driver says. */
  readonly busy: readonly number[];
  readonly ownBytes: number | null;
}

export interface Ours {
  includes(pid: number): boolean;
  /** How many CUDA contexts our processes have on this GPU. */
  readonly contexts: number;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;
const pidsOf = (items: readonly { pid: number }[]): number[] => [...new Set(items.map(({ pid }) => pid))];

function bytesOf(contexts: readonly GpuContext[]): number | null {
  const sizes = contexts.map(({ bytes }) => bytes);
  return sizes.every((bytes) => bytes !== null) ? sum(sizes) : null;
}

/** Zero if the driver does not give the figures. */
function unownedBytes({ compute, graphics, usedBytes }: GpuSample): number {
  // A process that both computes and draws is in both lists, with the same memory.
  const contexts = new Map([...(compute ?? []), ...(graphics ?? [])].map((context) => [context.pid, context]));
  const owned = compute && bytesOf([...contexts.values()]);
  return owned === null || usedBytes === null ? 0 : usedBytes - owned;
}

export class Census {
  readonly #isContained: boolean;
  #stamp = 0n;
  #loads: { readonly at: number; readonly samples: readonly ProcessLoad[] } | undefined;
  #recentLoads: { readonly at: number; readonly load: number }[] = [];
  /** The compute contexts of the last sample. */
  #known: readonly number[] | undefined;
  /** When each listed process was last known to be ours. The driver goes on reporting one that has just ended. */
  readonly #oursAt = new Map<number, number>();
  #idsMatch = false;
  /** When a context of ours was first missed in the driver's list. */
  #missedAt: number | undefined;
  /** How many contexts were listed beyond our own, at each recent sample. */
  #surpluses: { readonly at: number; readonly count: number }[] = [];

  /** Since when there has been memory that no listed process owns. */
  #unowned: { readonly since: number; isReported: boolean } | undefined;

  /** From within a container, the driver may leave out the processes beyond it. */
  constructor({ isContained }: { isContained: boolean }) {
    this.#isContained = isContained;
  }

  /** What to ask the next sample from. */
  get since(): bigint {
    return this.#stamp;
  }

  take(sample: GpuSample, ours: Ours, now: number): Observation {
    const { load, freeBytes, totalBytes, milliwatts, megahertz, celsius } = sample;
    const memory = freeBytes === null || totalBytes === null ? null : { freeBytes, totalBytes };
    const watts = milliwatts === null ? null : milliwatts / 1000;
    this.#noteLoads(sample.loads ?? [], now);
    const others = this.#withHidden(this.#others(sample, ours, now), sample, now);
    return { load, memory, watts, megahertz, celsius, ...others };
  }

  /** However many processes are hidden, they count as one, whose load shows only in that of the whole device. */
  #withHidden(listed: Others, sample: GpuSample, now: number): Others {
    if (!this.#isContained || unownedBytes(sample) < HIDDEN.bytes) {
      this.#unowned = undefined;
      return listed;
    }
    const unowned = (this.#unowned ??= { since: now, isReported: false });
    if (now - unowned.since < HIDDEN.afterMs) return listed;
    const hasNewcomer = listed.hasNewcomer || !unowned.isReported;
    unowned.isReported = true;
    const { others, ownBytes } = listed;
    return byDevice({ ...UNKNOWN, others: (others ?? 0) + 1, hasRival: true, hasNewcomer, ownBytes }, sample);
  }

  #noteLoads(samples: readonly ProcessLoad[], now: number): void {
    // The first answer is all that the driver has buffered, of any age.
    if (this.#known && samples.length > 0) this.#loads = { at: now, samples };
    else if (this.#loads && now - this.#loads.at > LOAD_LIFE_MS) this.#loads = undefined;
    for (const { stamp } of samples) if (stamp > this.#stamp) this.#stamp = stamp;
  }

  #others(sample: GpuSample, ours: Ours, now: number): Others {
    if (!sample.compute) return UNKNOWN;
    const listed = pidsOf(sample.compute);
    const arrivals = listed.filter((pid) => this.#known?.includes(pid) === false);
    this.#known = listed;

    const present = pidsOf([...sample.compute, ...(sample.graphics ?? [])]);
    for (const pid of present) if (ours.includes(pid)) this.#oursAt.set(pid, now);
    for (const [pid, at] of this.#oursAt) if (now - at > TRANSITION_MS) this.#oursAt.delete(pid);
    const isOther = (pid: number): boolean => !this.#oursAt.has(pid);
    const own = sample.compute.filter(({ pid }) => !isOther(pid));
    this.#idsMatch ||= own.length > 0;
    if (!this.#idsMatch && ours.contexts > 0) this.#missedAt ??= now;
    const before = Math.max(0, ...this.#surpluses.map(({ count }) => count));
    this.#surpluses = this.#surpluses.filter(({ at }) => now - at < TRANSITION_MS);
    this.#surpluses.push({ at: now, count: listed.length - ours.contexts });

    if (!this.#idsMatch && this.#missedAt !== undefined) {
      const others = Math.max(before, listed.length - ours.contexts);
      const counted = { ...UNKNOWN, others, hasRival: others > 0, hasNewcomer: arrivals.length > 0 && others > before };
      if (now - this.#missedAt < TRANSITION_MS) return { ...counted, attribution: 'process' };
      return listed.length === 0 && ours.contexts > 0 && others === 0 ? UNKNOWN : byDevice(counted, sample);
    }

    const named = {
      ...UNKNOWN,
      others: present.filter(isOther).length,
      hasRival: listed.length > pidsOf(own).length,
      hasNewcomer: arrivals.some(isOther),
      ownBytes: bytesOf(own),
    };
    return sample.loads
      ? { ...named, ...this.#byProcess((pid) => isOther(pid) && !ours.includes(pid), now) }
      : byDevice(named, sample);
  }

  #byProcess(isOther: (pid: number) => boolean, now: number): Partial<Others> {
    const samples = (this.#loads?.samples ?? []).filter(({ pid }) => isOther(pid));
    const means = [...Map.groupBy(samples, ({ pid }) => pid).values()].map((group) =>
      mean(group.map(({ percent }) => percent)),
    );
    const busy = pidsOf(samples.filter(({ percent }) => percent > 0));
    const latestLoad = Math.min(100, Math.round(sum(means)));
    this.#recentLoads = [...this.#recentLoads.filter(({ at }) => now - at < MEAN_MS), { at: now, load: latestLoad }];
    const otherLoad = Math.round(mean(this.#recentLoads.map(({ load }) => load)));
    return { attribution: 'process', otherLoad, latestLoad, busy };
  }
}

type Others = Omit<Observation, 'load' | 'memory' | 'watts' | 'megahertz' | 'celsius'>;

const UNKNOWN: Others = {
  attribution: 'unavailable',
  otherLoad: null,
  latestLoad: null,
  others: null,
  hasNewcomer: false,
  hasRival: false,
  busy: [],
  ownBytes: null,
};

/** The load of the others is then known only when there are none. */
const byDevice = (others: Others, { load }: GpuSample): Others =>
  load === null ? others : { ...others, attribution: 'device', otherLoad: others.others === 0 ? 0 : null };
