import type { Descriptions } from './signature.ts';

export const STATISTICS: Descriptions = {
  Regression: { 'SLOPE(known_ys, known_xs)': 'The slope of the least-squares line.' },
};
