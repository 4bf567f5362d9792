import type { SavedModel } from '../../electron/api/optimize-sheet.ts';
import { EMPTY_MODEL, type ModelField, type OptimizationModel } from '../../electron/api/optimize.ts';
import { formatAddress } from '../sheet/model/references.ts';
import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';

/** The workbook's models, and the one that the panel shows. Each change is saved at once, as a step of undo. */
export class Models {
  /** Undefined until first heard. */
  all = $state.raw<readonly SavedModel[]>();
  /** The id of the sheet whose model is shown. */
  sheet = $state('');
  /** Shown until the workbook has it. */
  #unsaved = $state.raw<OptimizationModel>();
  readonly #grid: SheetModel;
  #asked = 0;

  readonly saved = $derived(this.all?.find(({ sheet }) => sheet === this.sheet));
  readonly model: OptimizationModel = $derived(this.#unsaved ?? this.saved?.model ?? EMPTY_MODEL);
  readonly fields: SavedModel['fields'] = $derived(this.saved?.fields ?? {});

  constructor(grid: SheetModel) {
    this.#grid = grid;
  }

  get sheetName(): string | undefined {
    return this.#grid.cursor.sheets.find(({ id }) => id === this.sheet)?.name;
  }

  /** The grid's selection, as the model would name it. */
  get selection(): string {
    const { sheet, area } = this.#grid.cursor;
    return formatAddress({ sheetName: sheet.id === this.sheet ? undefined : sheet.name, area });
  }

  has(sheet: string): boolean {
    return this.all?.some((saved) => saved.sheet === sheet) ?? false;
  }

  /** Scrolls the grid to the field's first cell, if that is on the sheet in view. The selection stays. */
  reveal(field: ModelField): void {
    const { cursor } = this.#grid;
    const area = this.fields[field]?.areas.find(({ sheet }) => sheet === cursor.sheet.id)?.area;
    if (area) cursor.reveal({ row: area.top, column: area.left });
  }

  reset(): void {
    this.#asked++;
    this.all = this.#unsaved = undefined;
    this.sheet = '';
  }

  async refresh(): Promise<void> {
    const turn = ++this.#asked;
    const all = await this.#grid.session.request('workbook.models', {});
    if (turn !== this.#asked) return;
    this.all = all;
    if (this.sheetName !== undefined) return;
    // A workbook from Excel often begins with a report, and has its model further on.
    const { cursor } = this.#grid;
    this.sheet = this.has(cursor.sheet.id) ? cursor.sheet.id : (all[0]?.sheet ?? cursor.sheet.id);
    cursor.showSheet(this.sheet);
  }

  change(part: Partial<OptimizationModel>): void {
    const { sheet } = this;
    const model = (this.#unsaved = { ...this.model, ...part });
    this.#grid.queue.run(async () => {
      try {
        await this.#grid.cells.edit({ type: 'setModel', sheet, model });
        await this.refresh();
      } finally {
        if (this.#unsaved === model) this.#unsaved = undefined;
      }
    });
  }
}
