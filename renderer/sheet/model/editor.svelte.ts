import { flushSync } from 'svelte';
import { cellName, type Position } from '../../../electron/api/grid.ts';
import { messageOf } from '../../../electron/api/refusal.ts';
import type { Basis } from '../../../electron/api/tickets.ts';
import type { Command } from '../../../electron/api/workbook.ts';
import { unlessHandled } from '../../session/notices.svelte.ts';
import type { Session } from '../../session/session.svelte.ts';
import type { Cells } from './cells.svelte.ts';
import type { Cursor } from './cursor.svelte.ts';
import { playBack } from './early-keys.ts';
import { finished } from './finishing.ts';
import type { InputQueue } from './input-queue.ts';
import { cycleAnchors, expectsReference, findReferences, formatAddress } from './references.ts';
import { areaAt, areaOf, samePosition, type Direction, type Selection } from './selection.ts';

/** What is being typed. It is bound to a cell only when committed, after every move that came before it. */
export class Entry {
  text = $state('');
  /** In `enter` mode the arrow keys leave the cell or point at others; in `edit` mode they move the caret. */
  mode = $state<'enter' | 'edit'>('enter');
  /** Why the engine refused this text. */
  problem = $state<string>();
  /** The sheet that it belongs to, once the user has left that sheet to point at another. */
  home = $state<string>();
  /** The reference that the arrow keys or the mouse are writing. */
  pointing = $state.raw<{ readonly start: number; readonly end: number; readonly selection: Selection }>();
  /** What the cell held, if editing began from that. */
  original: string | undefined;
  /** What the sheet showed when it began. It goes to the cell that was active then, wherever others move that. */
  basis: Basis | undefined;
  /** Present while what the cell holds is on its way. */
  earlyKeys: string[] | undefined;
  readonly references = $derived(findReferences(this.text));
}

/** In-cell and formula-bar editing. Both fields show the same entry. */
export class Editor {
  entry = $state.raw<Entry>();
  /** The field in the grid. It keeps the focus even while no entry is open, so no keystroke falls between the two. */
  cellField: HTMLTextAreaElement | undefined;

  readonly #session: Session;
  readonly #cursor: Cursor;
  readonly #cells: Cells;
  readonly #queue: InputQueue;

  constructor(session: Session, cursor: Cursor, cells: Cells, queue: InputQueue) {
    this.#session = session;
    this.#cursor = cursor;
    this.#cells = cells;
    this.#queue = queue;
  }

  get #field(): HTMLTextAreaElement | undefined {
    return document.activeElement instanceof HTMLTextAreaElement ? document.activeElement : this.cellField;
  }

  focusGrid(): void {
    this.cellField?.focus({ preventScroll: true });
  }

  /** The whole text of a field, as the user has just changed it. */
  type(text: string): void {
    const entry = this.entry ?? this.#begin();
    entry.text = text;
    entry.pointing = undefined;
  }

  /** Edits what the active cell holds. */
  open(): void {
    const entry = this.entry ?? this.#load(this.#begin());
    entry.mode = 'edit';
    entry.pointing = undefined;
  }

  /** Starts an entry with a call that is still on its way, if one comes. Pointing or typing replaces its arguments. */
  propose(call: () => Promise<string | undefined>): void {
    const entry = this.#begin();
    entry.original = '';
    this.focusGrid();
    this.#queue.run(async () => {
      const text = await call().catch(this.#session.notices.report);
      if (entry.text !== '') return;
      entry.text = text ?? '';
      if (this.entry !== entry) return;
      if (text) this.#placeCaret(text.indexOf('(') + 1, text.length - 1);
      else this.cancel();
    });
  }

  cancel(): void {
    this.#end();
  }

  /** Enters the text in the active cell, or in all of the selection, and moves on without waiting for the engine. */
  commit(then?: Direction | 'fillSelection'): void {
    const entry = this.#end();
    if (!entry) return;
    this.#queue.run(() => {
      const cursor = this.#cursor;
      const [sheet, selection] = [cursor.sheet.id, cursor.selection];
      if (then && then !== 'fillSelection') cursor.advance(then);
      if (entry.earlyKeys || (entry.text === entry.original && then !== 'fillSelection')) return;

      const after = cursor.selection;
      this.#send(entry, sheet, selection, then === 'fillSelection').catch((error: unknown) => {
        entry.problem = messageOf(error);
        const movedOn = this.entry || !this.#queue.idle || cursor.selection !== after || cursor.sheet.id !== sheet;
        if (movedOn) this.#offerToReopen(entry, sheet, selection);
        else this.#reopen(entry, sheet, selection);
      });
    });
  }

  /** Whether a click or an arrow key would now write a reference. */
  get canPoint(): boolean {
    const { entry } = this;
    const caret = this.#field?.selectionStart ?? 0;
    return !!entry && (entry.pointing?.end === caret || expectsReference(entry.text.slice(0, caret)));
  }

  /** Writes a reference to `selection` at the caret, over the one being pointed out if there is one. */
  point(selection: Selection): void {
    const { entry } = this;
    const field = this.#field;
    if (!entry || !field) return;
    const { sheet } = this.#cursor;
    const isAway = entry.home !== undefined && entry.home !== sheet.id;
    const address = formatAddress({ sheetName: isAway ? sheet.name : undefined, area: areaOf(selection) });
    const start = entry.pointing?.end === field.selectionStart ? entry.pointing.start : field.selectionStart;
    this.#replace(entry, start, field.selectionEnd, address);
    entry.pointing = { start, end: start + address.length, selection };
  }

  /** Writes at the caret, and over the `replaced` characters before it. */
  insert(text: string, replaced = 0): void {
    const field = this.#field;
    if (this.entry && field) this.#replace(this.entry, field.selectionStart - replaced, field.selectionEnd, text);
  }

  cycleAnchors(): void {
    const { entry } = this;
    const caret = this.#field?.selectionStart ?? 0;
    const { start, end } = entry?.references.find(({ start, end }) => start <= caret && caret <= end) ?? {};
    if (entry && start !== undefined && end !== undefined) {
      this.#replace(entry, start, end, cycleAnchors(entry.text.slice(start, end)));
    }
  }

  #begin(): Entry {
    const entry = new Entry();
    this.#queue.run(() => {
      entry.basis = this.#session.workbook?.basis;
      this.#cursor.reveal(this.#cursor.selection.active);
    });
    return (this.entry = entry);
  }

  #end(): Entry | undefined {
    const { entry } = this;
    if (!entry) return undefined;
    this.entry = undefined;
    const { home } = entry;
    if (home !== undefined) this.#queue.run(() => this.#cursor.showSheet(home));
    this.focusGrid();
    return entry;
  }

  #load(entry: Entry): Entry {
    const known = this.#queue.idle ? this.#cells.detail : undefined;
    if (known) {
      entry.text = entry.original = known.input;
      return entry;
    }
    const keys: string[] = (entry.earlyKeys = []);
    this.#queue.run(async () => {
      try {
        entry.original = (await this.#cells.readDetail()).input;
      } catch (error) {
        if (this.entry === entry) this.cancel();
        throw error;
      }
      const { before, after } = playBack(entry.original + entry.text, keys);
      entry.earlyKeys = undefined;
      entry.text = before + after;
      if (this.entry === entry) this.#placeCaret(before.length);
    });
    return entry;
  }

  async #send(entry: Entry, sheet: string, selection: Selection, fill: boolean): Promise<void> {
    const [text, basis] = [finished(entry.text), entry.basis];
    const { active } = selection;
    const area = areaOf(selection);
    const corner: Position = { row: area.top, column: area.left };
    // The engine reads a formula as written for the top left cell. One written for another is copied from there.
    const copied = fill && text.startsWith('=') && !samePosition(active, corner);
    const target = fill && !copied ? area : areaAt(active);
    const send = (command: Command) =>
      this.#cells.edit(command, { sheet, ...active, text, basis }).catch(unlessHandled);
    await send({ type: 'enter', sheet, area: target, text, impliesFormat: true });
    if (copied) await send({ type: 'pasteCells', sheet, area, from: { sheet, area: target } });
  }

  #reopen(entry: Entry, sheet: string, selection: Selection): void {
    this.#cursor.showSheet(sheet);
    this.#cursor.goTo(selection);
    entry.mode = 'edit';
    entry.pointing = entry.home = entry.basis = undefined;
    this.entry = entry;
    this.focusGrid();
    this.#placeCaret(entry.text.length);
  }

  /** Pulling a typist back to an earlier cell would misplace their next keys, so the text waits in a notice. */
  #offerToReopen(entry: Entry, sheet: string, selection: Selection): void {
    const run = () => {
      this.commit();
      this.#queue.run(() => {
        if (this.#cursor.sheets.some(({ id }) => id === sheet)) this.#reopen(entry, sheet, selection);
      });
    };
    this.#session.notices.show({
      text: `${cellName(selection.active.row, selection.active.column)} was not entered. ${entry.problem ?? ''}`,
      tone: 'problem',
      sticky: true,
      action: { label: 'Edit', run },
    });
  }

  #replace(entry: Entry, start: number, end: number, text: string): void {
    entry.text = entry.text.slice(0, start) + text + entry.text.slice(end);
    entry.pointing = undefined;
    this.#placeCaret(start + text.length);
  }

  #placeCaret(at: number, end = at): void {
    flushSync();
    this.#field?.setSelectionRange(at, end);
  }
}
