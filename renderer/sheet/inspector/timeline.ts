/** Lays the steps of a recalculation out in lanes, along an axis of time. */
import type { Evaluator, TraceStep } from '../../../electron/api/recalculation.ts';

/** Steps that overlap are stacked, up to this many deep. */
const MOST_TRACKS = 3;
/** Clocks on two sides of a call disagree by about this share of a step's start. */
const SLACK = 1e-3;

export const EVALUATORS: Readonly<Record<Evaluator, { name: string; meaning: string; color: string }>> = {
  reference: { name: 'Reference', meaning: 'On the CPU, one cell at a time', color: 'var(--reference-4)' },
  cpu: { name: 'CPU', meaning: 'Compiled, on vectors and threads', color: 'var(--reference-0)' },
  worker: {
    name: 'GPU worker',
    meaning: 'In the kernel that waits on the GPU for small edits',
    color: 'var(--reference-2)',
  },
  gpu: { name: 'GPU stream', meaning: 'Compiled, and launched on the GPU', color: 'var(--reference-3)' },
};

type Placement = Pick<TraceStep, 'evaluator' | 'stream'>;

export const laneName = ({ evaluator, stream }: Placement): string =>
  evaluator === 'gpu' ? `${EVALUATORS.gpu.name} ${stream + 1}` : EVALUATORS[evaluator].name;

export interface Lane extends Placement {
  readonly tracks: number;
  readonly bars: readonly { readonly step: TraceStep; readonly track: number }[];
  /** How long at least one of its steps was running. */
  readonly busy: number;
}

const endOf = ({ start, milliseconds }: TraceStep): number => start + milliseconds;

function laneOf(placement: Placement, all: readonly TraceStep[]): Lane {
  const trackEnds: number[] = [];
  let [busy, busyUntil] = [0, 0];
  const bars = all
    .filter((step) => step.evaluator === placement.evaluator && step.stream === placement.stream)
    .map((step) => {
      busy += Math.max(0, endOf(step) - Math.max(step.start, busyUntil));
      busyUntil = Math.max(busyUntil, endOf(step));
      let track = trackEnds.findIndex((end) => end <= step.start * (1 + SLACK));
      if (track < 0)
        track = trackEnds.length < MOST_TRACKS ? trackEnds.length : trackEnds.indexOf(Math.min(...trackEnds));
      trackEnds[track] = Math.max(trackEnds[track] ?? 0, endOf(step));
      return { step, track };
    });
  return { ...placement, tracks: Math.max(trackEnds.length, 1), bars, busy };
}

/** The steps come in order of their start. A GPU that could have been used has its lanes, even if they are idle. */
export function lanesOf(steps: readonly TraceStep[], hasGpu: boolean): Lane[] {
  const showsGpu = hasGpu || steps.some(({ evaluator }) => evaluator === 'worker' || evaluator === 'gpu');
  const streams = 1 + Math.max(0, ...steps.map(({ stream }) => stream));
  const placements: Placement[] = [
    { evaluator: 'reference', stream: 0 },
    { evaluator: 'cpu', stream: 0 },
    { evaluator: 'worker', stream: 0 },
    ...Array.from({ length: streams }, (_, stream) => ({ evaluator: 'gpu' as const, stream })),
  ];
  return placements.slice(0, showsGpu ? undefined : 2).map((placement) => laneOf(placement, steps));
}

/** Round times from zero, at most `most` of them, with labels in one unit. */
export function ticksOf(milliseconds: number, most: number): { at: number; label: string }[] {
  const power = 10 ** Math.floor(Math.log10(milliseconds / most));
  const gap = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size * most >= milliseconds)!;
  const [unit, size] = gap >= 500 ? ['s', 1000] : gap >= 0.5 ? ['ms', 1] : ['µs', 0.001];
  return Array.from({ length: Math.ceil(milliseconds / gap) }, (_, index) => ({
    at: index * gap,
    label: index === 0 ? '0' : `${Number(((index * gap) / size).toPrecision(6))} ${unit}`,
  }));
}
