/** Objectives differ in their last digits, so their scale hugs the data and their labels are written in full. */
import type uPlot from 'uplot';
import { figure } from '../controls/quantities.ts';

const MARGIN = 0.08;

export function objectiveRange(_plot: uPlot, low: number | null, high: number | null): uPlot.Range.MinMax {
  if (low === null || high === null) return [null, null];
  const aroundOneValue = Number.isInteger(low) ? Math.max(2, Math.abs(low) / 1e6) : Math.abs(low) / 100;
  const margin = MARGIN * (high - low) || aroundOneValue;
  return [low - margin, high + margin];
}

export const objectiveAxis: uPlot.Axis = {
  values: (_plot, ticks) => ticks.map((tick) => figure(Number(tick.toPrecision(13)))),
};

/** Sizes are whole. */
export const sizeAxis: uPlot.Axis = {
  ...objectiveAxis,
  incrs: Array.from({ length: 12 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat(),
};
