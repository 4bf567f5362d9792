import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { shorterForms } from '../../renderer/sheet/grid/fit-number.ts';
import { playBack } from '../../renderer/sheet/model/early-keys.ts';
import { InputQueue } from '../../renderer/sheet/model/input-queue.ts';

describe('the input queue', () => {
  it('runs steps at once until one has to wait, and keeps their order through a failure', async () => {
    const log: unknown[] = [];
    const queue = new InputQueue((error) => log.push(error));
    const answer = Promise.withResolvers<never>();
    queue.run(() => log.push('move'));
    queue.run(() => answer.promise);
    queue.run(() => log.push('type'));
    expect(log).toEqual(['move']);

    answer.reject('refused');
    await nextTurn();
    expect(log).toEqual(['move', 'refused', 'type']);
    expect(queue.idle).toBe(true);
  });
});

describe('keys that outrun F2', () => {
  it('edit the text as they would have', () => {
    expect(playBack('100', ['Backspace', '5', 'Home', '=', 'ArrowRight', 'Delete'])).toEqual({
      before: '=1',
      after: '5',
    });
    expect(playBack('a😀', ['ArrowLeft', 'b', 'End', 'Backspace'])).toEqual({ before: 'ab', after: '' });
  });
});

describe('a General number in a narrow column', () => {
  it.each([
    [1234.56789, 6, '1234.6'],
    [1234.56789, 4, '1235'],
    [123456789, 7, '1.2E+08'],
    [-0.000123456, 8, '-0.00012'],
    [0.004, 4, undefined],
    [1e100, 6, '1E+100'],
  ])('%d in %d characters is %s', (value, room, expected) => {
    expect(shorterForms(value).find((form) => form.length <= room)).toBe(expected);
  });
});
