/** The charts and the timeline of mining all end now, and count back. */
import { HISTORY_SECONDS, type Pace } from '../../electron/api/mining-desk.ts';
import type { PlotDesign } from '../controls/plot.ts';

const SPANS = [30, 60, 120, 300];

/** The shortest round span that reaches so far back. */
export const spanFor = (seconds: number): number => SPANS.find((span) => span >= seconds) ?? HISTORY_SECONDS;

export const ticksOf = (span: number): number[] => {
  const steps = span <= 60 ? 3 : span <= 120 ? 2 : 5;
  return Array.from({ length: steps + 1 }, (_, step) => (span * (step - steps)) / steps);
};

export const ago = (offset: number): string =>
  offset === 0 ? 'now' : offset % 60 === 0 ? `−${-offset / 60} min` : `−${-offset} s`;

/** Seconds from the newest, so none is positive. */
export const offsetsOf = (history: readonly Pace[]): number[] =>
  history.map(({ at }) => (at - history.at(-1)!.at) / 1000);

export const timeScale: NonNullable<PlotDesign['scales']>[string] = {
  time: false,
  range: ({ data }) => [-spanFor(-(data[0][0] ?? 0)), 0],
};

export const timeAxis: PlotDesign['x'] = {
  splits: (_plot, _axis, first) => ticksOf(-first),
  values: (_plot, ticks) => ticks.map(ago),
};
