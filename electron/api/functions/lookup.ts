import type { Descriptions } from './signature.ts';

export const LOOKUP: Descriptions = {
  Lookup: {
    'VLOOKUP(key, table, column, [sorted])': 'Finds a key in the first column, and gives a cell of its row.',
  },
};
