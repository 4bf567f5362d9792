import type { Descriptions } from './signature.ts';

export const DATES: Descriptions = {
  Dates: { 'DATE(year, month, day)': 'The serial number of a date.' },
};
