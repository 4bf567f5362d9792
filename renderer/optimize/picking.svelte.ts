import type { ModelField } from '../../electron/api/optimize.ts';
import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';
import type { Models } from './models.svelte.ts';

interface Pick {
  readonly field: ModelField;
  /** With no text, the field keeps what it had. */
  end(text?: string): void;
}

/** Fills a field by pointing at the grid: with a drag, or with the arrow keys and Enter. */
export class Picking {
  current = $state.raw<Pick>();
  readonly #grid: SheetModel;
  readonly #models: Models;

  constructor(grid: SheetModel, models: Models) {
    this.#grid = grid;
    this.#models = models;
  }

  begin(pick: Pick): void {
    this.current = pick;
    this.#grid.editor.focusGrid();
  }

  /** Behind any key that has still to move the selection. */
  end(isTaken: boolean): void {
    this.#grid.queue.run(() => {
      const pick = this.current;
      this.current = undefined;
      pick?.end(isTaken ? this.#models.selection : undefined);
    });
  }

  /** Both hear the window's events before the grid does. */
  readonly onkeydown = (event: KeyboardEvent): void => {
    if (!this.current || !['Enter', 'Escape'].includes(event.key) || this.#grid.editor.entry) return;
    if (event.target !== this.#grid.editor.cellField) return;
    event.preventDefault();
    event.stopPropagation();
    this.end(event.key === 'Enter');
  };

  readonly onpointerup = ({ target }: PointerEvent): void => {
    if (this.current && isInGrid(target)) this.end(true);
  };
}

export const isInGrid = (target: EventTarget | null): boolean =>
  target instanceof Element && target.closest('.grid .surface') !== null;
