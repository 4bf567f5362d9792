import { tick } from 'svelte';
import type { FilterState, List, TableState } from '../../../electron/api/data.ts';
import type { CalculationOptions } from '../../../electron/api/definitions.ts';
import { cellName, contains, type Area } from '../../../electron/api/grid.ts';
import { Refusal } from '../../../electron/api/refusal.ts';
import type { Command } from '../../../electron/api/workbook.ts';
import { anchorBelow, type Anchor } from '../../controls/menu.ts';
import { clamp } from '../model/layout.ts';
import { areaAt, selectArea } from '../model/selection.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';

export type DataDialog =
  | { readonly kind: 'sort' | 'table'; readonly sheet: string; readonly list: List }
  | { readonly kind: 'renameTable'; readonly table: TableState }
  | { readonly kind: 'names' | 'dataTable' | 'paste' }
  | { readonly kind: 'calculation'; readonly options: CalculationOptions };

export interface OpenFilter {
  readonly sheet: string;
  readonly filter: FilterState;
  readonly column: number;
  readonly at: Anchor;
  readonly opener: Element;
}

export const filterButtonId = (row: number, column: number): string => `filter-${cellName(row, column)}`;

/** Sorting, filters and tables, for the list that the selection is in. Each takes its turn in the input queue. */
export class Lists {
  dialog = $state.raw<DataDialog>();
  /** The column whose filter is being chosen. */
  open = $state.raw<OpenFilter>();
  readonly #model: SheetModel;

  constructor(model: SheetModel) {
    this.#model = model;
  }

  /** Around the active cell. */
  get table(): TableState | undefined {
    return this.#around(this.#model.cursor.sheet.tables);
  }

  /** Around the active cell. Outside all tables it is the sheet's own, wherever that is. */
  get filter(): FilterState | undefined {
    const { filters = [], tables = [] } = this.#model.cursor.sheet;
    const { table } = this;
    const owns = ({ area }: TableState, filter: FilterState) => contains(area, filter.area);
    return filters.find((filter) => (table ? owns(table, filter) : !tables.some((each) => owns(each, filter))));
  }

  /** Later keys wait for it, as it moves the cells that they are for. */
  send(command: () => Command | undefined | Promise<Command | undefined>): void {
    this.#model.queue.run(async () => {
      const chosen = await command();
      if (chosen) await this.#model.cells.edit(chosen);
    });
  }

  show(kind: 'names' | 'dataTable' | 'paste'): void {
    this.#model.queue.run(() => (this.dialog = { kind }));
  }

  showCalculation(): void {
    const { queue, session } = this.#model;
    queue.run(
      async () => (this.dialog = { kind: 'calculation', options: await session.request('workbook.calculation', {}) }),
    );
  }

  ask(kind: 'sort' | 'table'): void {
    const { cursor, queue } = this.#model;
    queue.run(async () => {
      const list = await this.#list();
      if (kind === 'table' && this.table) throw new Refusal(`This is already the table ${this.table.name}.`);
      cursor.select(selectArea(list.area, this.#activeWithin(list.area)));
      this.dialog = { kind, sheet: cursor.sheet.id, list };
    });
  }

  /** By one column of the list in the area, which are those of the selection unless they are given. */
  sort(descending: boolean, within?: { area: Area; column: number }): void {
    this.send(async () => {
      const { area, hasHeader } = await this.#list(within?.area);
      const column = within?.column ?? this.#activeWithin(area).column;
      return { type: 'sort', sheet: this.#sheet, area, hasHeader, keys: [{ column, descending }] };
    });
  }

  toggleFilter(): void {
    this.send(async () => {
      const [sheet, filter] = [this.#sheet, this.filter?.key];
      if (filter !== undefined) return { type: 'removeFilter', sheet, filter };
      return { type: 'addFilter', sheet, area: (await this.#list()).area };
    });
  }

  changeFilter(type: 'reapplyFilter' | 'clearFilter'): void {
    this.send(() => this.filter && { type, sheet: this.#sheet, filter: this.filter.key });
  }

  /** Shows only the rows that have what the active cell has. */
  filterByCell(): void {
    const { cells, cursor, session } = this.#model;
    this.#model.queue.run(async () => {
      const { active } = cursor.selection;
      const sheet = this.#sheet;
      const [cell] = (await session.request('sheet.view', { sheet, area: areaAt(active) })).cells;
      if (!this.#around(cursor.sheet.filters))
        await cells.edit({ type: 'addFilter', sheet, area: (await this.#list(areaAt(active))).area });
      const filter = this.#around(cursor.sheet.filters)?.key;
      if (filter === undefined) return;
      const condition = { kind: 'values' as const, texts: [cell?.text ?? ''], except: false };
      await cells.edit({ type: 'filterColumn', sheet, filter, column: active.column, condition });
    });
  }

  /** Opens the filter of the active cell's column. */
  openFilter(): void {
    const { cursor, queue } = this.#model;
    queue.run(async () => {
      const filter = this.#around(cursor.sheet.filters);
      if (!filter) return;
      const { column } = cursor.selection.active;
      cursor.reveal({ row: filter.area.top, column });
      await tick();
      const button = document.getElementById(filterButtonId(filter.area.top, column));
      if (button) this.openAt(button, filter, column);
    });
  }

  openAt(opener: Element, filter: FilterState, column: number): void {
    this.#model.editor.commit();
    this.open = { sheet: this.#sheet, filter, column, at: anchorBelow(opener), opener };
  }

  renameTable(): void {
    this.#model.queue.run(() => (this.dialog = this.table && { kind: 'renameTable', table: this.table }));
  }

  toggleTotals(): void {
    this.send(() => this.table && { type: 'showTotals', table: this.table.name, shown: !this.table.hasTotals });
  }

  convertTable(): void {
    this.send(() => this.table && { type: 'convertTable', table: this.table.name });
  }

  get #sheet(): string {
    return this.#model.cursor.sheet.id;
  }

  #list(area = this.#model.cursor.area): Promise<List> {
    return this.#model.session.request('sheet.list', { sheet: this.#sheet, area });
  }

  #around<T extends { area: Area }>(things: readonly T[] = []): T | undefined {
    return things.find(({ area }) => contains(area, areaAt(this.#model.cursor.selection.active)));
  }

  #activeWithin({ top, left, bottom, right }: Area) {
    const { row, column } = this.#model.cursor.selection.active;
    return { row: clamp(row, top, bottom), column: clamp(column, left, right) };
  }
}
