/**
 * Carries a column's number format on for as long as it hides nothing: over empty cells and texts, and over `12.50` among
 * amounts such as `1,200.00`. A format that stopped at each of those would be millions of runs in a long file.
 */
import type { SheetSink } from '../exchange.ts';

const DECIMALS = /\.0+/;
const GROUPED = /^#,##0(?:\.(0+))?$/;

function suits(running: string, value: number, own: string | undefined): boolean {
  if (own === running) return true;
  if (own !== undefined)
    return own.length < running.length && own.replace(DECIMALS, '') === running.replace(DECIMALS, '');
  const grouped = Math.abs(value) < 1000 && GROUPED.exec(running);
  const scale = grouped && 10 ** (grouped[1]?.length ?? 0);
  return !!scale && Math.round(value * scale) / scale === value;
}

export class FormatRuns {
  readonly #sink: Pick<SheetSink, 'numberFormat'>;
  /** For each column, the format and the row of its latest number. */
  readonly #latest: ({ format: string; row: number } | undefined)[] = [];

  constructor(sink: Pick<SheetSink, 'numberFormat'>) {
    this.#sink = sink;
  }

  add(row: number, column: number, value: number, format?: string): void {
    const latest = this.#latest[column];
    if (latest && suits(latest.format, value, format)) {
      this.#sink.numberFormat(row, column, latest.format, latest.row + 1);
      latest.row = row;
    } else if (format !== undefined) {
      this.#sink.numberFormat(row, column, format);
      this.#latest[column] = { format, row };
    } else if (latest) this.#latest[column] = undefined;
  }
}
