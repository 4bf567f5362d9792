/** Replicas that edit at random, over a network that delays, reorders, repeats and splits, all end up the same. */
import { afterAll, expect, it } from 'vitest';
import { WHOLE_SHEET, type Area } from '../../electron/api/grid.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import { firstDifference } from '../../electron/workbook/checks/parity.ts';
import { RandomEdits } from '../../electron/workbook/checks/random-edits.ts';
import { listNames } from '../../electron/workbook/data/names.ts';
import { countConflicts } from '../../electron/workbook/document/conflicts.ts';
import type { Document } from '../../electron/workbook/document/document.ts';
import { formatsIn } from '../../electron/workbook/document/formats.ts';
import { nameOfStamp } from '../../electron/workbook/document/identities.ts';
import { addMerge } from '../../electron/workbook/document/merges.ts';
import { sheetLayout } from '../../electron/workbook/formatting/sheet-layout.ts';
import { describeSheets } from '../../electron/workbook/inspection.ts';
import { Random } from '../../electron/workbook/numeric/random.ts';
import { Workbook } from '../../electron/workbook/workbook.ts';
import { CPU } from '../support/backends.ts';
import { Replica, replicas, type Message } from './support.ts';

const SEEDS = Number(process.env.FUZZ_RUNS ?? 24);
const STEPS = 70;
const ROWS = 10;

/** What `RandomEdits` leaves out. Many are refused, as a sheet that is gone or a name that is taken would be. */
function editOtherwise(random: Random, replica: Replica): void {
  const { document, workbook } = replica;
  const state = random.pick(describeSheets(workbook));
  const [sheet, number] = [state.id, document.findSheet(state.name)!];
  const [top, left] = [random.between(0, 4), random.between(0, 4)];
  const area: Area = { top, left, bottom: top + random.between(1, 6), right: left + random.between(0, 2) };
  const name = random.pick(['Rate', 'Base']);
  const run = (command: Record<string, unknown>) => () => replica.run({ sheet, area, ...command });
  const transact = (edit: Parameters<Workbook['transact']>[0]) => () => workbook.transact(edit);
  const look = { type: 'line', title: name, bins: null, frame: { x: 0, y: 0, width: 200, height: 200 } };
  random.pick([
    run({ type: 'sort', hasHeader: false, keys: [{ column: left, descending: random.chance(0.5) }] }),
    run({ type: 'sort', hasHeader: true, keys: [{ column: left, descending: false }] }),
    () => {
      run({ type: 'settleConflicts' })();
      run({ type: 'sort', hasHeader: false, keys: [{ column: left, descending: true }] })();
    },
    run({ type: 'extend', mode: 'series', from: { ...area, bottom: top } }),
    run({ type: 'addFilter' }),
    run({ type: 'filterColumn', filter: 'range', column: left, condition: { kind: 'average', above: true } }),
    run({ type: 'defineName', name, scope: null, formula: `=$B$${top + 1}` }),
    run({ type: 'deleteName', name, scope: null }),
    run({ type: 'enter', text: `=${name}*2` }),
    run({ type: 'createTable', hasHeader: true }),
    run({ type: 'renameTable', table: 'Table1', name }),
    run({ type: 'defineName', name, scope: sheet, formula: '=ROWS(Table1)', replaces: { name: 'Rate', scope: null } }),
    run({ type: 'enter', text: '=ROWS(Table1)' }),
    run({ type: 'addChart', anchor: { row: top, column: left }, look }),
    run({ type: 'settleConflicts' }),
    run({ type: 'setColumnWidth', left, right: area.right, pixels: 50 + top }),
    run({ type: random.pick(['addSheet', 'renameSheet', 'renameSheet', 'deleteSheet']), name }),
    transact((edit) => edit.setFormat(number, area, random.pick(['bold', 'wrap']), random.pick(['1', null]))),
    transact((edit) => edit.hideLines(number, 'rows', top, top + 1, 'hand', random.chance(0.6))),
    transact((edit) => addMerge(edit, number, { ...area, left: left + 9, right: area.right + 9 })),
  ])();
  workbook.recalculate();
}

function describeWhole(replica: Replica) {
  const { document, workbook } = replica;
  const formatsOf = (sheet: number) =>
    [...formatsIn(document, sheet, WHOLE_SHEET)]
      .flatMap(({ area: { top, left, bottom, right }, aspect, value }) =>
        Array.from({ length: (bottom - top + 1) * (right - left + 1) }, (_, cell) => {
          const width = right - left + 1;
          return `${top + Math.floor(cell / width)} ${left + (cell % width)} ${aspect} ${value}`;
        }),
      )
      .sort();
  return {
    version: document.version,
    contents: replica.contents(),
    names: listNames(document),
    conflicts: countConflicts(document),
    sheets: describeSheets(workbook).map(({ id, name, tables, filters, charts, columnWidths }) => {
      const sheet = document.findSheet(name)!;
      const layout = { ...sheetLayout(document, sheet), version: 0 };
      const widths = Array.from(
        { length: 10 },
        (_, column) => columnWidths.find(({ left, right }) => left <= column && column <= right)?.pixels,
      );
      return {
        id,
        tables,
        filters,
        charts,
        layout,
        widths,
        formats: formatsOf(sheet),
        conflicts: replica.conflicts(sheet),
      };
    }),
  };
}

const cellId = ({ identities }: Document, sheet: number, column: number, row: number): string =>
  JSON.stringify([identities.sheets.nameOf(sheet), identities.idOf(column), identities.idOf(row)]);

/** By the definition: of all the operations that wrote a cell, those from which no other descends. */
function expectedRivals(all: readonly Replica[]): Record<string, string[]> {
  const ancestors = new Map<string, Set<string>>();
  const writers = new Map<string, Set<string>>();
  const made = all.flatMap(({ document, operations }) => operations.map((operation) => ({ document, ...operation })));
  for (const { document, stamp, parents, changes } of made.sort((a, b) => a.stamp.lamport - b.stamp.lamport)) {
    const name = nameOfStamp(stamp);
    ancestors.set(
      name,
      new Set(parents.map(nameOfStamp).flatMap((parent) => [parent, ...(ancestors.get(parent) ?? [])])),
    );
    for (const { sheet, row, rows, column, columns } of changes.filter((change) => change.kind === 'cells')) {
      for (let cell = 0; cell < rows * columns; cell++) {
        const id = cellId(document, sheet, column + Math.floor(cell / rows), row + (cell % rows));
        writers.set(id, (writers.get(id) ?? new Set<string>()).add(name));
      }
    }
  }
  const latest = (names: string[]) => names.filter((name) => !names.some((other) => ancestors.get(other)!.has(name)));
  const cells = [...writers].map(([id, names]) => [id, latest([...names]).sort()] as const);
  return Object.fromEntries(cells.filter(([, names]) => names.length > 1));
}

function rivalsIn(document: Document): Record<string, string[]> {
  const found: Record<string, string[]> = {};
  for (const [sheet, { cells }] of document.allSheets) {
    for (const column of cells.columns(0, Infinity)) {
      for (const { start, end, value } of cells.contested(column, 0, Infinity)) {
        for (let row = start; row < end; row++)
          found[cellId(document, sheet, column, row)] = value.map(({ stamp }) => nameOfStamp(stamp)).sort();
      }
    }
  }
  return found;
}

let contestedCells = 0;
afterAll(() => expect(contestedCells).toBeGreaterThan(0));

it.each(Array.from({ length: SEEDS }, (_, seed) => seed))('replicas converge: seed %i', (seed) => {
  const random = new Random(seed);
  const all = replicas(3 + (seed % 3));
  const edits = new RandomEdits(
    random,
    { rows: ROWS, formulaColumns: 3, tangled: true },
    describeSheets(all[0]!.workbook),
  );
  for (const command of edits.setUp()) all[0]!.run(command);
  for (const replica of all) replica.catchUpWith(all[0]!);

  let sides = all.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    if (random.chance(0.1)) sides = all.map(() => random.between(0, 1));
    try {
      if (random.chance(0.3)) editOtherwise(random, random.pick(all));
      else random.pick(all).run(edits.next());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    for (let deliveries = random.between(0, 8); deliveries > 0; deliveries--) {
      const [from, to] = [random.between(0, all.length - 1), random.between(0, all.length - 1)];
      if (sides[from] !== sides[to]) continue;
      const [sender, receiver] = [all[from]!, all[to]!];
      // A snapshot has only the writes that still stand, as a compacted file does.
      if (random.chance(0.03)) receiver.receive(sender.snapshot());
      else if (random.chance(0.05)) receiver.catchUpWith(sender);
      else if (sender.sent.length > 0) receiver.receive(random.pick(sender.sent.slice(-4)));
    }
  }
  for (const replica of all) {
    if (random.chance(0.3)) for (const other of all) replica.receive(other.snapshot());
    let waiting: Message[] = all.flatMap(({ sent }) => sent);
    for (let rounds = waiting.length; rounds > 0; rounds--)
      waiting = waiting.filter((message) => !replica.receive(message));
    expect(waiting).toEqual([]);
  }

  const [whole, rivals] = [describeWhole(all[0]!), expectedRivals(all)];
  contestedCells += Object.keys(rivals).length;
  for (const replica of [...all, new Replica(random.pick(all).document)]) {
    expect(describeWhole(replica)).toEqual(whole);
    expect(rivalsIn(replica.document)).toEqual(rivals);
    using fresh = new Workbook(replica.document, { ...CPU, fastPath: 'never' });
    fresh.recalculate();
    expect(firstDifference(fresh, replica.workbook)).toBeUndefined();
  }
  for (const { workbook } of all) workbook[Symbol.dispose]();
});
