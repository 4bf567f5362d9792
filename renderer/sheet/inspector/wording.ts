/** Steps in words. */
import type { TraceStep } from '../../../electron/api/recalculation.ts';
import { duration } from '../../controls/quantities.ts';

/** A step on the GPU can take a few microseconds. */
export const briefDuration = (milliseconds: number): string =>
  milliseconds < 0.1 ? `${Math.max(1, Math.round(milliseconds * 1000))} µs` : duration(milliseconds);

export const formulaOf = ({ formula }: TraceStep): string => formula ?? 'Many small formulas, run as one';
