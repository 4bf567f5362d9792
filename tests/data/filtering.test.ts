import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Condition, Test } from '../../electron/api/data.ts';
import { LineSet } from '../../electron/api/line-set.ts';
import { finish } from '../../electron/platform/work.ts';
import { Author, areaNamed } from '../../electron/workbook/authoring.ts';
import { findFilter, listValues } from '../../electron/workbook/data/filtering.ts';
import { hiddenLines } from '../../electron/workbook/document/hidden-lines.ts';
import { copyForOthers } from '../../electron/workbook/editing/clipboard.ts';
import { summarise } from '../../electron/workbook/editing/summary.ts';
import { UNTOUCHED, conditionOf, conditionOfTicks, formOf } from '../../renderer/sheet/data/filter-form.ts';
import { exchange, pair } from '../merging/support.ts';
import { filterBy, firstSheet, only, region, rows, shown, state } from './support.ts';

function orders() {
  const s = rows(
    'Id|Region|Amount|Day',
    '1|North|10|2024-01-31',
    '2|south|25|2024-02-01',
    '3||40|2023-02-09',
    '4|South|n/a',
    '5|North-east|25|2024-02-20',
  );
  s.run({ type: 'addFilter', area: areaNamed('A1:D6') });
  return s;
}

const test = (operator: Test['operator'], text: string): Condition & { kind: 'tests' } => ({
  kind: 'tests',
  tests: [{ operator, text }],
  needsAll: true,
});
const both = (needsAll: boolean, ...parts: ReturnType<typeof test>[]): Condition => ({
  kind: 'tests',
  tests: parts.flatMap(({ tests }) => tests),
  needsAll,
});
const top = (count: number, lowest = false, percent = false): Condition => ({ kind: 'top', count, lowest, percent });

const CASES: [column: string, condition: Condition, ids: number[]][] = [
  ['B', only('SOUTH', ''), [2, 3, 4]],
  ['B', { kind: 'values', texts: ['north'], except: true }, [2, 3, 4, 5]],
  ['D', only('2024-02-01'), [2]],
  ['D', { kind: 'values', texts: [], periods: ['2024-02'], except: false }, [2, 5]],
  ['C', test('>', '10'), [2, 3, 5]],
  ['C', test('<>', '25.0'), [1, 3, 4]],
  ['D', test('<=', '2024-01-31'), [1, 3]],
  ['B', test('contains', 'RTH'), [1, 5]],
  ['B', test('lacks', 'rth'), [2, 3, 4]],
  ['B', test('ends', 'th'), [1, 2, 4]],
  ['B', test('=', '?o?th'), [1, 2, 4]],
  ['B', test('=', ''), [3]],
  ['B', test('<>', ''), [1, 2, 4, 5]],
  ['C', both(true, test('>', '10'), test('<', '40')), [2, 5]],
  ['C', both(false, test('=', '10'), test('begins', 'n')), [1, 4]],
  ['C', top(2), [2, 3, 5]],
  ['C', top(25, true, true), [1]],
  ['B', top(1), []],
  ['C', { kind: 'average', above: true }, [3]],
];

describe('a filter', () => {
  it.each(CASES)('on %s by %j shows %j', (column, condition, ids) => {
    using s = orders();
    filterBy(s, column, condition);
    expect(shown(s, 'A2:A6')).toEqual(ids);
    if (condition.kind !== 'values') expect(conditionOf(formOf(condition))).toEqual(condition);
  });

  it('joins columns, is reapplied to changed and added rows, and is cleared and undone', () => {
    using s = orders();
    filterBy(s, 'B', test('begins', 'north'));
    filterBy(s, 'C', test('>', '20'));
    expect(state(s).filters).toMatchObject([{ filtering: [1, 2], hiddenRows: 4 }]);
    s.set('C2', 99);
    s.set('A7', 6);
    expect(shown(s, 'A2:A7')).toEqual([5, 6]);
    s.run({ type: 'reapplyFilter', filter: 'range' });
    expect(shown(s, 'A2:A7')).toEqual([1, 5]);
    s.run({ type: 'clearFilter', filter: 'range' });
    expect(shown(s, 'A2:A7')).toHaveLength(6);
    s.run({ type: 'undo' });
    expect(shown(s, 'A2:A7')).toEqual([1, 5]);
    s.run({ type: 'removeFilter', filter: 'range' });
    expect([shown(s, 'A2:A7').length, state(s).filters]).toEqual([6, undefined]);
  });

  it('follows inserted lines, and shows its rows when its columns are deleted', () => {
    using s = orders();
    filterBy(s, 'B', only('south'));
    s.run({ type: 'insertLines', axis: 'columns', index: 1, count: 1 });
    s.run({ type: 'insertLines', axis: 'rows', index: 2, count: 1 });
    expect([state(s).filters![0]!.filtering, shown(s, 'A2:A7')]).toEqual([[2], [null, 2, 4]]);
    s.run({ type: 'deleteLines', axis: 'columns', index: 0, count: 5 });
    expect(shown(s, 'A2:A7')).toHaveLength(6);
  });

  it('goes with its cells when they are cut, and shows its rows', () => {
    using s = orders();
    filterBy(s, 'B', only('south'));
    s.run({ type: 'moveCells', row: 1, column: 5, from: { sheet: s.id(), area: areaNamed('A1:D6') } });
    expect(state(s).filters).toEqual([{ key: 'range', area: areaNamed('F2:I7'), filtering: [], hiddenRows: 0 }]);
  });

  it('lists the values that the other columns let through', () => {
    using s = orders();
    filterBy(s, 'A', test('>', '1'));
    filterBy(s, 'B', only('south'));
    const filter = findFilter(s.workbook.document, firstSheet(s), 'range');
    const list = (search: string, most?: number) => finish(listValues(s.workbook, filter, 1, search, most));
    expect(list('').values).toEqual([
      { text: 'North-east', rows: 1, passes: false },
      { text: 'south', rows: 2, passes: true },
      { text: '', rows: 1, passes: false },
    ]);
    expect(list('EAS').values.map(({ text }) => text)).toEqual(['North-east']);

    expect(conditionOfTicks(list(''), { ...UNTOUCHED, all: true }, '')).toBeNull();
    expect(conditionOfTicks(list(''), { ...UNTOUCHED, all: false }, '')).toBeUndefined();
    expect(conditionOfTicks(list('', 1), { all: undefined, changed: new Map([['North-east', true]]) }, '')).toEqual(
      only('North-east', 'south'),
    );
    expect(conditionOfTicks(list('', 1), { all: true, changed: new Map([['North-east', false]]) }, '')).toEqual({
      ...only('North-east'),
      except: true,
    });
    expect(conditionOfTicks(list('th', 1), UNTOUCHED, 'th')).toEqual(test('contains', 'th'));
  });

  it('reaches another replica in a few bytes for each row of many', () => {
    const [a, b] = pair((transaction, sheet) => new Author(transaction, sheet).data('A1:A140001', (i) => i % 3));
    a.run({ type: 'addFilter', area: areaNamed('A1:A140001') });
    a.run({ type: 'filterColumn', filter: 'range', column: 0, condition: only('1') });
    expect(a.sent.flat().reduce((bytes, part) => bytes + part.length, 0)).toBeLessThan(140_000 / 4);
    b.run({ type: 'insertLines', axis: 'rows', index: 70_000, count: 1 });
    b.catchUpWith(a);
    const hidden = hiddenLines(b.document, b.sheet, 'rows');
    expect([hidden.size, hidden.nthOutside(2), hidden.has(70_000), hidden.has(140_001)]).toEqual([
      93_333,
      4,
      false,
      true,
    ]);
  });

  it('holds whole when two are set at once', () => {
    const [a, b] = pair((transaction, sheet) => new Author(transaction, sheet).data('A1:A4', (i) => i));
    a.run({ type: 'addFilter', area: areaNamed('A1:A4') });
    exchange(a, b);
    a.run({ type: 'filterColumn', filter: 'range', column: 0, condition: only('1') });
    b.run({ type: 'filterColumn', filter: 'range', column: 0, condition: only('3') });
    exchange(a, b);
    expect([...hiddenLines(a.document, a.sheet, 'rows').runs(0, 9, true)]).toEqual([[1, 2]]);
  });
});

describe('the rows that a filter hides', () => {
  function southern() {
    const s = orders();
    filterBy(s, 'B', only('south'));
    return s;
  }

  it.each([
    [{ type: 'clear' }, [1, null, 3, null, 5]],
    [{ type: 'enter', text: '=ROW()*10' }, [1, 30, 3, 50, 5]],
    [{ type: 'fill', direction: 'down' }, [1, 2, 3, 2, 5]],
    [{ type: 'fill', direction: 'down', area: areaNamed('A5') }, [1, 2, 3, 2, 5]],
    [{ type: 'extend', mode: 'series', area: areaNamed('A3:A6'), from: areaNamed('A3') }, [1, 2, 3, 2, 5]],
    [{ type: 'deleteLines', axis: 'rows', index: 1, count: 5 }, [1, 3, 5, null, null]],
  ] as const)('are passed over by %j', (command, expected) => {
    using s = southern();
    s.run({ area: areaNamed('A2:A6'), ...command });
    expect(s.values('A2:A6')).toEqual(expected);
  });

  it('are left out of a copy and of the sum', () => {
    using s = southern();
    expect(copyForOthers(s.workbook, firstSheet(s), areaNamed('A1:B6')).text).toBe('Id\tRegion\n2\tsouth\n4\tSouth');
    expect(finish(summarise(s.workbook, region(s, 'A2:A6')))).toEqual({ count: 2, sum: '6', average: '3' });
    s.run({ type: 'pasteCells', area: areaNamed('A10'), from: { sheet: s.id(), area: areaNamed('A1:D6') } });
    expect([s.values('A10:A13'), s.input('D11')]).toEqual([['Id', 2, 4, null], '2024-02-01']);
  });
});

describe('a set of lines', () => {
  it('agrees with an array of flags', () => {
    const run = fc.tuple(fc.nat(130), fc.nat(70));
    const property = fc.property(fc.array(run, { maxLength: 5 }), (runs) => {
      const set = LineSet.parse(
        LineSet.build(201, (add) => runs.forEach(([at, more]) => add(at, at + more))).toString(),
      );
      const lines = [...Array(260).keys()];
      const flags = lines.map((line) => runs.some(([at, more]) => at <= line && line <= at + more));
      const outside = lines.filter((line) => !flags[line]);
      expect(lines.map((line) => set.has(line))).toEqual(flags);
      expect(outside.map((_, n) => set.nthOutside(n))).toEqual(outside);
      expect(outside.map((line) => line - set.countBefore(line))).toEqual([...outside.keys()]);
      for (const inside of [true, false]) {
        const walked = [...set.runs(3, 250, inside)].flatMap(([first, last]) => lines.slice(first, last + 1));
        expect(walked).toEqual(lines.slice(3, 251).filter((line) => flags[line] === inside));
      }
    });
    fc.assert(property, { seed: 3 });
  });
});
