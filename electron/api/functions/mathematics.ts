import type { Descriptions } from './signature.ts';

export const MATHEMATICS: Descriptions = {
  Totals: {
    'AVERAGE(number…)': 'The mean of numbers.',
    'SUM(number…)': 'Adds numbers.',
  },
  'With criteria': {
    'SUMIF(range, criterion, [sum_range])': 'Adds the cells that meet a criterion.',
    'SUMIFS(sum_range, range…, criterion…)': 'Adds the cells that meet every criterion.',
  },
};
