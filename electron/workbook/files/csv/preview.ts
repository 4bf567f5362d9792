/** Reads the start of a CSV file just as opening it would, for the user to check. */
import type { CsvChoices, CsvPreview } from '../../../api/csv.ts';
import type { ViewCell } from '../../../api/workbook.ts';
import { refusingFaults } from '../../../platform/file-faults.ts';
import { display } from '../../values/display.ts';
import type { Scalar } from '../../values/scalar.ts';
import { InputFile } from '../input-file.ts';
import { readCells, type CellSink } from './reader.ts';

const SURVEYED_BYTES = 1 << 20;
const [SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_LENGTH] = [50, 40, 200];

export function previewCsv(path: string, choices: CsvChoices): Promise<CsvPreview> {
  return refusingFaults('open', path, async () => {
    await using input = await InputFile.open(path);
    const cells: ViewCell[] = [];
    let latest: Scalar = null;
    const show = (row: number, column: number, format: string | null): void => {
      if (row >= SHOWN_ROWS || column >= SHOWN_COLUMNS || latest === null) return;
      const { kind, text } = display(latest, format, false);
      // A format follows its value.
      cells[cells.length - (format === null ? 0 : 1)] = { row, column, kind, text: text.slice(0, SHOWN_LENGTH) };
    };
    const sink: CellSink = {
      value(row, column, value) {
        latest = value;
        show(row, column, null);
      },
      numberFormat: show,
    };
    const { encoding, delimiter, conventions, notes } = await readCells(input, path, sink, choices, SURVEYED_BYTES);
    const settings = { encoding, delimiter, ...conventions.followed, ...choices };
    return { settings, ambiguousDate: conventions.ambiguousDate ?? null, cells, notes };
  });
}
