import { flushSync } from 'svelte';
import { cellArea } from '../../../electron/api/grid.ts';
import { messageOf } from '../../../electron/api/refusal.ts';
import type { Query } from '../../../electron/api/workbook.ts';
import { count } from '../../controls/quantities.ts';
import { addressAmong } from './references.ts';
import { areaAt, selectCell } from './selection.ts';
import type { SheetModel } from './sheet-model.svelte.ts';

const NO_MATCH = 'No cell matches.';

/** Find and replace. Each step takes its turn in the input queue. */
export class Search {
  shown = $state<'find' | 'replace'>();
  query = $state<Query>({ text: '', within: 'formulas', scope: 'sheet', matchCase: false, wholeCell: false });
  replacement = $state('');
  /** What the last step came to. */
  outcome = $state.raw<{ readonly text: string; readonly failed?: boolean }>();
  field: HTMLInputElement | undefined;
  readonly #model: SheetModel;

  constructor(model: SheetModel) {
    this.#model = model;
  }

  open(mode: 'find' | 'replace'): void {
    this.shown = mode;
    // Only what was typed can be replaced.
    if (mode === 'replace') this.query.within = 'formulas';
    flushSync();
    this.field?.focus();
    this.field?.select();
  }

  close(): void {
    this.shown = this.outcome = undefined;
    this.#model.editor.focusGrid();
  }

  find(backwards: boolean): void {
    if (!this.shown && this.query.text === '') this.open('find');
    this.#step((query) => this.#goToMatch(query, backwards));
  }

  /** Replaces in the active cell, if it matches, and goes on to the next match. */
  replace(): void {
    const { cells, cursor } = this.#model;
    this.#step(async (query) => {
      const { replaced } = await cells.edit({ ...this.#command(query), area: areaAt(cursor.selection.active) });
      const next = await this.#goToMatch(query, false);
      return replaced ? `Replaced. ${next === NO_MATCH ? 'That was the last.' : next}` : next;
    });
  }

  replaceAll(): void {
    this.#step(async (query) => {
      const { replaced } = await this.#model.cells.edit(this.#command(query));
      return replaced ? `Replaced in ${count(replaced, 'cell')}.` : NO_MATCH;
    });
  }

  #command(query: Query) {
    const sheet = this.#model.cursor.sheet.id;
    return { type: 'replace', sheet, query: { ...query, within: 'formulas' }, replacement: this.replacement } as const;
  }

  async #goToMatch(query: Query, backwards: boolean): Promise<string> {
    const { cursor, session } = this.#model;
    const from = { sheet: cursor.sheet.id, ...cursor.selection.active };
    const found = await session.request('sheet.find', { ...from, query, backwards });
    if (!found) return NO_MATCH;
    const { sheet, row, column, text } = found;
    cursor.showSheet(sheet);
    cursor.goTo(selectCell({ row, column }));
    return `${addressAmong(cursor.sheets, { sheet, area: cellArea(row, column) })}: ${text.slice(0, 200)}`;
  }

  #step(run: (query: Query) => Promise<string>): void {
    const { editor, queue, session } = this.#model;
    const query = { ...this.query };
    if (query.text === '') return;
    editor.commit();
    queue.run(async () => {
      this.outcome = await run(query).then(
        (text) => ({ text, failed: text === NO_MATCH }),
        (error: unknown) => ({ text: messageOf(error), failed: true }),
      );
      if (!this.shown && this.outcome.failed) session.notices.show({ text: this.outcome.text, tone: 'info' });
    });
  }
}
