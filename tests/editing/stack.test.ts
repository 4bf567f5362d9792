import { expect, it } from 'vitest';
import { Stack } from '../../electron/workbook/editing/stack.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';

it('a stack behaves as an array that drops its oldest items', () => {
  const random = new Random(5);
  let stack = new Stack(16);
  let array = [];
  for (let step = 0; step < 5000; step++) {
    const pushes = random.chance(step % 400 < 300 ? 0.7 : 0.2);
    stack = pushes ? stack.pushed(step) : stack.popped();
    array = pushes ? [...array, step].slice(-16) : array.slice(0, -1);
    expect(stack.top).toBe(array.at(-1));
  }
});
