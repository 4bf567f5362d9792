import type { RecalculationTrace, TraceStep } from '../../../electron/api/recalculation.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';

/** In a run of quick edits only the last is worth drawing. */
const FETCH_AFTER_MS = 80;

/** The state of the recalculation inspector, apart from how it is drawn. */
export class Inspection {
  isOpen = $state(false);
  /** Undefined until the first has come. */
  trace = $state.raw<RecalculationTrace>();
  chosen = $state.raw<TraceStep>();
  /** Whether the keys go to the list of steps, or will as soon as there is one. */
  hasKeys = $state(false);

  readonly #model: SheetModel;

  constructor(model: SheetModel) {
    this.#model = model;
  }

  toggle(): void {
    if (this.hasKeys) this.leave();
    this.isOpen = !this.isOpen;
    this.trace = undefined;
  }

  /** Moves the keys from the grid to the list, or back. */
  switchPane(): void {
    this.isOpen = true;
    if (this.hasKeys) this.leave();
    else this.hasKeys = this.trace?.steps.length !== 0;
  }

  leave(): void {
    this.hasKeys = false;
    this.#model.editor.focusGrid();
  }

  /** Selects the step's cells, on whichever sheet they are. */
  choose(step: TraceStep): void {
    this.chosen = step;
    this.#model.navigation.goTo(step);
  }

  /** Keeps the trace current for as long as the calling component lives, so a closed inspector costs nothing. */
  follow(): void {
    const { session } = this.#model;
    $effect(() => {
      const { workbook } = session;
      let isCurrent = workbook !== null;
      const timer = setTimeout(() => {
        session.request('workbook.trace', {}).then(
          (trace) => isCurrent && this.#show(trace),
          (error: unknown) => isCurrent && session.notices.report(error),
        );
      }, FETCH_AFTER_MS);
      return () => {
        isCurrent = false;
        clearTimeout(timer);
      };
    });
  }

  #show(trace: RecalculationTrace): void {
    this.trace = trace;
    this.chosen = undefined;
    if (this.hasKeys && trace.steps.length === 0) this.leave();
  }
}
