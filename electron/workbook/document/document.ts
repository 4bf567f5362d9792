/**
 * The first layer of a workbook: what people typed, as a CRDT. Replicas that have the same operations hold the same
 * document, whatever order those came in and however often.
 */
import { randomBytes } from 'node:crypto';
import type { Iteration, Link } from '../files/exchange.ts';
import { Templates } from '../formula/template.ts';
import { TextPool } from '../values/text-pool.ts';
import { foldCase } from '../values/coercion.ts';
import { writeAt, type Batch, type BatchObserver } from './batch.ts';
import type { FindLines } from './binding.ts';
import { Causality, type Clocks } from './causality.ts';
import type { Block, BoundFormula, CellEdit, Change, Lines, Operation, StampedChange } from './changes.ts';
import { deltaSince } from './deltas.ts';
import { Identities } from './identities.ts';
import { takeBatch } from './intake.ts';
import { Items } from './items.ts';
import { RecentWrites } from './recent-writes.ts';
import { winner, type CellRegisters, type Stamp, type Written } from './registers.ts';
import { Sequence } from './sequence.ts';
import { SHEET_PLACE } from './sheet-order.ts';
import { Sheet, blockOfLines } from './sheet.ts';
import { SortedLines } from './sorted-lines.ts';
import { TableRegisters } from './table-registers.ts';
import { projectTable, type BoundTable, type Table } from './tables.ts';

/** Which operations a document has. */
export interface Version {
  readonly clocks: Clocks;
  /** The operations that no other descends from. */
  readonly heads: readonly Stamp[];
}

export interface DefinedName {
  readonly scope: number | null;
  readonly name: string;
  readonly formula: BoundFormula | null;
}

const nameKey = (scope: number | null, name: string): string => `${scope ?? ''}!${foldCase(name)}`;

const MOVING = new Set<Change['kind']>(['insertLines', 'showLines', 'sortLines', 'insertSheet', 'showSheet']);

function writeBlock<T>(registers: CellRegisters<T>, block: Block, written: Written<T>): void {
  for (let column = block.column; column < block.column + block.columns; column++) {
    registers.write(column, block.row, block.row + block.rows, written);
  }
}

export const newReplicaId = (): string => randomBytes(8).toString('hex');

export class Document {
  /** The same in all copies of a workbook. */
  readonly id: string;
  /** Fresh for each open, so that a copied file never writes under its original's name. */
  readonly replica = newReplicaId();
  readonly identities: Identities;
  readonly causality = new Causality();
  readonly recentWrites = new RecentWrites();
  readonly texts = new TextPool();
  readonly templates: Templates;
  readonly items = new Items((sheet, axis) => this.findLines(sheet, axis));

  readonly #sheets = new Map<number, Sheet>();
  readonly #order = new Sequence(0, Infinity);
  readonly #sortedLines: SortedLines;
  #sheetOrder: number[] | undefined;
  #sheetNames: Map<number, string> | undefined;
  readonly #names = new Map<string, Written<DefinedName>>();
  readonly #boundTables = new Map<string, TableRegisters>();
  #tables: Map<string, Table> | undefined;
  #dates1904: Written<boolean> | undefined;
  #iteration: Written<Iteration | null> | undefined;
  #links: Written<readonly Link[]> | undefined;
  /** Every change but those to cells and formats. They are few, and a snapshot repeats them. */
  readonly #structure: StampedChange[] = [];
  #structureRevision = 0;

  #waiting: Operation[] = [];

  /** It gives sheets, lines and formulas the same numbers and objects as a `relative` does, which has all its operations. */
  constructor(id: string, relative?: Document) {
    this.id = id;
    this.identities = relative?.identities ?? new Identities();
    this.templates = relative?.templates ?? new Templates();
    this.#sortedLines = new SortedLines((relative ?? this).causality);
  }

  get version(): Version {
    return { clocks: this.causality.clocks, heads: this.heads };
  }

  get heads(): readonly Stamp[] {
    return this.causality.heads;
  }

  get structure(): readonly StampedChange[] {
    return this.#structure;
  }

  /** The deleted too. */
  get allSheets(): ReadonlyMap<number, Sheet> {
    return this.#sheets;
  }

  /** Grows with every change but those to cells and formats. */
  get structureRevision(): number {
    return this.#structureRevision;
  }

  nextStamp(replica = this.replica): Stamp {
    return { lamport: this.heads.reduce((latest, head) => Math.max(latest, head.lamport), 0) + 1, replica };
  }

  has({ lamport, replica }: Stamp): boolean {
    return this.causality.clockOf(replica) >= lamport;
  }

  /** Applies what is new in it. */
  take(batch: Batch, observer?: BatchObserver): void {
    takeBatch(this, batch, observer);
  }

  /** Applies the operation once its parents have come. Returns the operations that took effect now. */
  receive(operation: Operation): Operation[] {
    return this.receiveAll([operation]);
  }

  /** The same for many, in any order. A caller that gives `take` applies each operation itself. */
  receiveAll(
    operations: readonly Operation[],
    take = (operation: Operation): void => this.applyAll(operation),
  ): Operation[] {
    const received: Operation[] = [];
    // Parents are earlier than their children.
    const candidates = this.#waiting.concat(operations).sort((a, b) => a.stamp.lamport - b.stamp.lamport);
    this.#waiting = candidates.filter((operation) => {
      if (this.has(operation.stamp)) return false;
      if (!operation.parents.every((parent) => this.has(parent))) return true;
      this.record(operation);
      take(operation);
      received.push(operation);
      return false;
    });
    return received;
  }

  applyAll({ changes, stamp }: Operation): void {
    for (const change of changes) this.apply(change, stamp);
  }

  /** Returns whether it is now its cell's content. */
  applyEdit({ changes: [change], stamp }: CellEdit): boolean {
    const wins = this.sheet(change.sheet).cells.writeScalar(change.column, change.row, stamp, change.content.value);
    this.recentWrites.add({ stamp, change });
    return wins;
  }

  /** Call before applying its changes, unless its author had seen everything here. */
  record({ stamp, parents }: Omit<Operation, 'changes'>): void {
    this.causality.record(stamp, parents);
  }

  apply(change: Change, stamp: Stamp): void {
    if (change.kind === 'cells') {
      writeBlock(this.sheet(change.sheet).cells, change, { stamp, content: change.content });
    } else if (change.kind === 'format') {
      this.sheet(change.sheet).formats[change.aspect].write(change, { stamp, content: change.value });
    } else {
      this.#applyToStructure(change, stamp);
      this.#structure.push({ stamp, change });
    }
    this.recentWrites.add({ stamp, change });
  }

  #applyToStructure(change: Exclude<Change, Block>, stamp: Stamp): void {
    this.#sheetOrder = this.#sheetNames = this.#tables = undefined;
    this.#structureRevision++;
    if (MOVING.has(change.kind)) this.items.forgetPositions();
    switch (change.kind) {
      case 'insertLines':
        this.sheet(change.sheet).lines[change.axis].insert(change.after, change.first, change.count, stamp);
        return;
      case 'showLines':
        this.#showLines(change, stamp, change.visible);
        if (change.visible) return;
        for (const { lines } of this.#sortedLines.noteDeletion({ lines: change, stamp }))
          this.#showLines(lines, stamp, true);
        return;
      case 'sortLines':
        for (const voided of this.#sortedLines.noteSort({ lines: change, stamp }))
          this.#showLines(voided.lines, voided.stamp, true);
        return;
      case 'sizeLines':
        writeBlock(this.sheet(change.sheet).sizes, blockOfLines(change), { stamp, content: change.pixels });
        return;
      case 'hideLines':
        writeBlock(this.sheet(change.sheet).hidden[change.cause], blockOfLines(change), {
          stamp,
          content: change.hidden,
        });
        return;
      case 'setItem':
        this.items.write(change, { stamp, content: change.item });
        return;
      case 'insertSheet':
        this.#order.insert(change.after, change.sheet, 1, stamp);
        this.#sheets.set(change.sheet, new Sheet(this.causality, this.texts));
        return;
      case 'showSheet':
        this.#order.setVisible(change.sheet, 1, { stamp, content: change.visible });
        return;
      case 'nameSheet':
        this.sheet(change.sheet).name = winner(this.sheet(change.sheet).name, { stamp, content: change.name });
        return;
      case 'defineName': {
        const key = nameKey(change.scope, change.name);
        this.#names.set(key, winner(this.#names.get(key), { stamp, content: change }));
        return;
      }
      case 'defineTable': {
        const key = foldCase(change.name);
        const registers = this.#boundTables.get(key) ?? new TableRegisters();
        registers.write(change.name, change.table, stamp);
        this.#boundTables.set(key, registers);
        return;
      }
      case 'setIteration':
        this.#iteration = winner(this.#iteration, { stamp, content: change.iteration });
        return;
      case 'setLinks':
        this.#links = winner(this.#links, { stamp, content: change.links });
        return;
      case 'setDates1904':
        this.#dates1904 = winner(this.#dates1904, { stamp, content: change.enabled });
    }
  }

  #showLines({ sheet, axis, first, count }: Lines, stamp: Stamp, content: boolean): void {
    this.sheet(sheet).lines[axis].setVisible(first, count, { stamp, content });
  }

  /** The stamp of the one register that the change would write. */
  stampUnder(change: Exclude<Change, Block | Lines>): Stamp | undefined {
    switch (change.kind) {
      case 'insertSheet':
      case 'showSheet':
        return this.#order.visibilityWithin(change.sheet, change.sheet + 1)[0]?.value.stamp;
      case 'nameSheet':
        return this.sheet(change.sheet).name?.stamp;
      case 'defineName':
        return this.#names.get(nameKey(change.scope, change.name))?.stamp;
      case 'defineTable':
        return this.tableRegisters(change.name)?.stamp;
      case 'setItem':
        return this.items.writtenAt(change)?.stamp;
      case 'setIteration':
        return this.#iteration?.stamp;
      case 'setLinks':
        return this.#links?.stamp;
      case 'setDates1904':
        return this.#dates1904?.stamp;
    }
  }

  /** Changes that rebuild what this document shows. A batch has its history and its conflicts too. */
  *snapshot(): Generator<StampedChange> {
    const whole = deltaSince(this, {});
    yield* whole.changes;
    for (const strip of whole.strips())
      for (let i = 0; i < strip.length; i++) yield writeAt(strip, i, whole.lineage.replicas);
  }

  /** Call after applying the changes of a `snapshot`. In formats 1 and 2 each replica followed the one before. */
  restoreVersion({ clocks }: Version): void {
    let parents: Stamp[] = [];
    for (const [replica, lamport] of Object.entries(clocks).sort((a, b) => a[1] - b[1])) {
      this.record({ stamp: { lamport: Math.min((parents[0]?.lamport ?? 0) + 1, lamport), replica }, parents });
      parents = [{ lamport, replica }];
      this.record({ stamp: parents[0]!, parents: [] });
    }
    this.recentWrites.forget(clocks);
  }

  /** Deleted sheets can be had too. */
  sheet(sheet: number): Sheet {
    const found = this.#sheets.get(sheet);
    if (!found) throw new Error('A change names a sheet that does not exist');
    return found;
  }

  /** In order, with the deleted ones. */
  get sheetOrder(): readonly number[] {
    if (this.#sheetOrder) return this.#sheetOrder;
    const sheets = Array.from(this.#sheets.keys(), (sheet) => {
      const { index, present } = this.#order.locate(sheet);
      const place = this.items.find(SHEET_PLACE, sheet, '')?.data ?? Number.MAX_SAFE_INTEGER;
      return { sheet, place, inserted: 2 * index + Number(present) };
    });
    return (this.#sheetOrder = sheets
      .sort((a, b) => a.place - b.place || a.inserted - b.inserted)
      .map(({ sheet }) => sheet));
  }

  /** The sheets that are not deleted, in order. Replicas may have chosen one name for two; the later gets a number. */
  get sheetNames(): ReadonlyMap<number, string> {
    if (this.#sheetNames) return this.#sheetNames;
    const names = new Map<number, string>();
    const taken = new Set<string>();
    for (const key of this.sheetOrder.filter((sheet) => this.#order.locate(sheet).present || sheet === this.standIn)) {
      const wanted = this.sheet(key).name?.content ?? 'Sheet';
      let name = wanted;
      for (let copy = 2; taken.has(foldCase(name)); copy++) name = `${wanted} (${copy})`;
      taken.add(foldCase(name));
      names.set(key, name);
    }
    return (this.#sheetNames = names);
  }

  /** If replicas have deleted every sheet between them, the first is shown all the same. */
  get standIn(): number | undefined {
    return this.#order.length === 0 ? this.#order.firstKey : undefined;
  }

  readonly findSheet = (name: string): number | undefined => {
    const wanted = foldCase(name);
    for (const [sheet, candidate] of this.sheetNames) if (foldCase(candidate) === wanted) return sheet;
    return undefined;
  };

  /** The sheets from one to the other that are not deleted, in order. The two themselves may be. */
  sheetsFrom(first: number, last: number): number[] {
    const ends = [first, last].map((sheet) => this.sheetOrder.indexOf(sheet));
    return this.sheetOrder
      .slice(Math.min(...ends), Math.max(...ends) + 1)
      .filter((sheet) => this.sheetNames.has(sheet));
  }

  readonly findLines: FindLines = (sheet, axis) =>
    this.sheetNames.has(sheet) ? this.sheet(sheet).lines[axis] : undefined;

  findName(scope: number | null, name: string): BoundFormula | null {
    return this.#names.get(nameKey(scope, name))?.content.formula ?? null;
  }

  get definedNames(): DefinedName[] {
    return [...this.#names.values()].map((written) => written.content);
  }

  findTable(name: string): BoundTable | null {
    return this.tableRegisters(name)?.table ?? null;
  }

  tableRegisters(name: string): TableRegisters | undefined {
    return this.#boundTables.get(foldCase(name));
  }

  /** By their names with the case folded, and in that order. */
  get tables(): ReadonlyMap<string, Table> {
    return (this.#tables ??= new Map(
      [...this.#boundTables.keys()].sort().flatMap((key) => {
        const { name, table: bound, formerNames } = this.#boundTables.get(key)!;
        const table = bound && projectTable(name, bound, this.findLines, formerNames);
        return table ? [[key, table] as const] : [];
      }),
    ));
  }

  /** Null if a cycle is an error. */
  get iteration(): Iteration | null {
    return this.#iteration?.content ?? null;
  }

  get links(): readonly Link[] {
    return this.#links?.content ?? [];
  }

  get dates1904(): boolean {
    return this.#dates1904?.content ?? false;
  }
}
