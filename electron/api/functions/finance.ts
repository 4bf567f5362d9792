import type { Descriptions } from './signature.ts';

export const FINANCE: Descriptions = {
  Interest: { 'NPV(rate, flow…)': 'The present value of flows at the end of each period.' },
};
