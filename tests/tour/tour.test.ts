import { expect } from 'vitest';
import { itOnEachBackend } from '../support/backends.ts';
import { takeTour } from './tour.ts';

itOnEachBackend('a client of `serve` edits, solves, mines and sees the miner give way', async (compute) => {
  const notices: string[] = [];
  await takeTour(compute, (entry) => 'event' in entry && entry.event === 'notice' && notices.push(entry.text));
  expect(notices).toEqual([]);
});
