/** Finds a file with too many rows by counting line ends, which is far quicker than reading its fields. */
import { MAX_ROWS } from '../../../api/grid.ts';
import { counted, FileFault } from '../../../platform/file-faults.ts';
import { CHUNK_BYTES, type InputFile } from '../input-file.ts';

const [LF, CR, SPACE, QUOTE] = [0x0a, 0x0d, 0x20, 0x22];
const COUNTED_CHUNK_BYTES = 1 << 22;

export const tooManyRows = () => new FileFault(`it has more than the ${counted(MAX_ROWS)} rows that a sheet holds`);

class RowCounter {
  /** Up to the last that holds something, as empty rows at the end do no harm. */
  rows = 0;
  lineEnds = 0;
  readonly #delimiter: number;
  #inQuotes = false;
  #previous = LF;

  constructor(delimiter: string) {
    this.#delimiter = delimiter.charCodeAt(0);
  }

  count(bytes: Buffer): void {
    const delimiter = this.#delimiter;
    let [rows, lineEnds, inQuotes, previous] = [this.rows, this.lineEnds, this.#inQuotes, this.#previous];
    for (let at = 0; at < bytes.length; previous = bytes[at++]!) {
      const byte = bytes[at]!;
      if (byte > QUOTE) {
        if (byte !== delimiter) rows = lineEnds + 1;
      } else if (byte === QUOTE) {
        // In the middle of a field a quote is an ordinary character.
        inQuotes = !inQuotes && (previous <= SPACE || previous === delimiter || previous === QUOTE);
      } else if (!inQuotes && (byte === CR || (byte === LF && previous !== CR))) lineEnds++;
    }
    [this.rows, this.lineEnds, this.#inQuotes, this.#previous] = [rows, lineEnds, inQuotes, previous];
  }
}

/** What this lets through, such as UTF-16, is refused when the reader comes to the row. */
export async function refuseTooManyRows(file: InputFile, encoding: string, delimiter: string): Promise<void> {
  if (file.size <= MAX_ROWS || encoding.startsWith('utf-16')) return;
  const counter = new RowCounter(delimiter);
  counter.count(await file.read(0, CHUNK_BYTES));
  if ((counter.lineEnds * file.size) / CHUNK_BYTES < MAX_ROWS / 2) return;
  for (let at = CHUNK_BYTES; at < file.size; at += COUNTED_CHUNK_BYTES) {
    counter.count(await file.read(at, COUNTED_CHUNK_BYTES));
    if (counter.rows > MAX_ROWS) throw tooManyRows();
  }
}
