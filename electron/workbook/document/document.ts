/**
 * The first layer of a workbook: what people typed, as a CRDT. Replicas that have the same operations hold the same
 * document, whatever order those came in and however often.
 */
import { randomBytes } from 'node:crypto';
import type { Iteration, Link } from '../files/exchange.ts';
import type { Template } from '../formula/formula.ts';
import { Templates } from '../formula/template.ts';
import { TextPool } from '../values/text-pool.ts';
import { writeAt, type Batch, type BatchObserver } from './batch.ts';
import type { FindLines } from './binding.ts';
import { Causality, type Clocks } from './causality.ts';
import type { Block, BoundFormula, CellEdit, Change, Lines, Operation, StampedChange } from './changes.ts';
import { Definitions, type DefinedName } from './definitions.ts';
import { deltaSince } from './deltas.ts';
import { Identities } from './identities.ts';
import { takeBatch } from './intake.ts';
import { Items } from './items.ts';
import { changeLines } from './line-changes.ts';
import { Namespace } from './namespace.ts';
import { Options } from './options.ts';
import { RecentWrites } from './recent-writes.ts';
import type { Stamp } from './registers.ts';
import { SHEET_PLACE } from './sheet-order.ts';
import { Sheet } from './sheet.ts';
import { Sheets } from './sheets.ts';
import { SortedLines } from './sorted-lines.ts';
import { Spelling } from './spelling.ts';
import type { Table } from './tables.ts';

/** Which operations a document has. */
export interface Version {
  readonly clocks: Clocks;
  /** The operations that no other descends from. */
  readonly heads: readonly Stamp[];
}

const MOVING = new Set<Change['kind']>(['insertLines', 'showLines', 'sortLines', 'insertSheet', 'showSheet']);

/** Whether it can change what a sheet, a table or a defined name is called, or where a table is. */
const upsetsNames = (change: Change): boolean =>
  change.kind === 'setItem'
    ? change.type === SHEET_PLACE.type
    : change.kind !== 'sizeLines' && change.kind !== 'hideLines';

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
  readonly definitions: Definitions;

  readonly #sheets = new Sheets(this.items);
  /** Has every operation that is applied here. */
  readonly #history: Causality;
  readonly #sortedLines: SortedLines;
  #namespace: Namespace | undefined;
  #spelling: Spelling | undefined;
  readonly #options = new Options();
  /** Every change but those to cells and formats. They are few, and a snapshot repeats them. */
  readonly #structure: StampedChange[] = [];
  #structureRevision = 0;

  #waiting: Operation[] = [];

  /** It gives sheets, lines and formulas the same numbers and objects as a `relative` does, which has all its operations. */
  constructor(id: string, relative?: Document) {
    this.id = id;
    this.identities = relative?.identities ?? new Identities();
    this.templates = relative?.templates ?? new Templates();
    this.definitions = new Definitions(this.identities);
    this.#history = (relative ?? this).causality;
    this.#sortedLines = new SortedLines(this.#history);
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
    return this.#sheets.all;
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
      const { cells } = this.sheet(change.sheet);
      const written = { stamp, content: change.content };
      for (let column = change.column; column < change.column + change.columns; column++)
        cells.write(column, change.row, change.row + change.rows, written);
    } else if (change.kind === 'format') {
      this.sheet(change.sheet).formats[change.aspect].write(change, { stamp, content: change.value });
    } else {
      this.#applyToStructure(change, stamp);
      this.#structure.push({ stamp, change });
    }
    this.recentWrites.add({ stamp, change });
  }

  #applyToStructure(change: Exclude<Change, Block>, stamp: Stamp): void {
    if (upsetsNames(change)) {
      this.#sheets.forgetOrder();
      this.#namespace = this.#spelling = undefined;
    }
    this.#structureRevision++;
    if (MOVING.has(change.kind)) this.items.forgetPositions();
    switch (change.kind) {
      case 'insertLines':
      case 'showLines':
      case 'sortLines':
      case 'sizeLines':
      case 'hideLines':
        changeLines(this.sheet(change.sheet), change, stamp, this.#sortedLines);
        return;
      case 'setItem':
        this.items.write(change, { stamp, content: change.item });
        return;
      case 'insertSheet':
        this.#sheets.insert(change.after, change.sheet, new Sheet(this.causality, this.texts), stamp);
        return;
      case 'showSheet':
        this.#sheets.show(change.sheet, { stamp, content: change.visible });
        return;
      case 'nameSheet':
        this.#sheets.name(change.sheet, { stamp, content: change.name });
        return;
      case 'defineName':
      case 'defineTable':
      case 'label':
        this.definitions.write(change, stamp);
        return;
      case 'setIteration':
      case 'setLinks':
      case 'setDates1904':
        this.#options.write(change, stamp);
    }
  }

  /** The stamp of the one register that the change would write. */
  stampUnder(change: Exclude<Change, Block | Lines>): Stamp | undefined {
    switch (change.kind) {
      case 'insertSheet':
      case 'showSheet':
        return this.#sheets.shownAt(change.sheet);
      case 'nameSheet':
        return this.sheet(change.sheet).name?.stamp;
      case 'defineName':
      case 'defineTable':
      case 'label':
        return this.definitions.stampUnder(change);
      case 'setItem':
        return this.items.writtenAt(change)?.stamp;
      case 'setIteration':
      case 'setLinks':
      case 'setDates1904':
        return this.#options.held(change.kind)?.stamp;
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
    return this.#sheets.get(sheet);
  }

  /** With the deleted ones. */
  get sheetOrder(): readonly number[] {
    return this.#sheets.order;
  }

  /** The sheets that are not deleted, in order. */
  get sheetNames(): ReadonlyMap<number, string> {
    return this.#sheets.names;
  }

  get standIn(): number | undefined {
    return this.#sheets.standIn;
  }

  readonly findSheet = (name: string): number | undefined => this.#sheets.find(name);

  sheetsFrom(first: number, last: number): number[] {
    return this.#sheets.between(first, last);
  }

  readonly findLines: FindLines = (sheet, axis) =>
    this.sheetNames.has(sheet) ? this.sheet(sheet).lines[axis] : undefined;

  get namespace(): Namespace {
    return (this.#namespace ??= new Namespace(this.definitions, this.#history, this.findLines));
  }

  get spelling(): Spelling {
    return (this.#spelling ??= new Spelling(this, this.namespace));
  }

  /** Until something has a label, every name is a key, and formulas are stored as they are shown. */
  shownTemplate(stored: Template, sheet: number): Template {
    return this.definitions.labels.size > 0 ? this.spelling.shown(stored, sheet) : stored;
  }

  storedTemplate(shown: Template, sheet: number): Template {
    return this.definitions.labels.size > 0 ? this.spelling.stored(shown, sheet) : shown;
  }

  /** The key of what has that name, or else the name. */
  keyOfName(scope: number | null, name: string): string {
    const { definitions } = this;
    return (definitions.labels.size > 0 && this.namespace.called(definitions.idOfName(scope, name))?.key) || name;
  }

  findName(scope: number | null, name: string): BoundFormula | null {
    const found = this.namespace.called(this.definitions.idOfName(scope, name));
    return found ? this.spelling.names.get(found.id)!.formula : null;
  }

  get definedNames(): DefinedName[] {
    return [...this.spelling.names.values()];
  }

  /** By their names with the case folded, and in that order. */
  get tables(): ReadonlyMap<string, Table> {
    return this.namespace.tables;
  }

  /** Null if a cycle is an error. */
  get iteration(): Iteration | null {
    return this.#options.held('setIteration')?.content.iteration ?? null;
  }

  get links(): readonly Link[] {
    return this.#options.held('setLinks')?.content.links ?? [];
  }

  get dates1904(): boolean {
    return this.#options.held('setDates1904')?.content.enabled ?? false;
  }
}
