/** Results go to stdout; with --json that is one value and nothing else. Progress and notes go to stderr. */
import { once } from 'node:events';

export interface OutputOptions {
  readonly json: boolean;
}

const PIECE_LENGTH = 2 ** 16;

export function report({ json }: OutputOptions, value: unknown, lines: () => readonly string[]): void {
  console.log(json ? JSON.stringify(value) : lines().join('\n'));
}

/** For output too large to be one string. */
export async function stream(pieces: Iterable<string>): Promise<void> {
  let pending = '';
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < PIECE_LENGTH) continue;
    if (!process.stdout.write(pending)) await once(process.stdout, 'drain');
    pending = '';
  }
  process.stdout.write(pending);
}

/** Shows how far `work` has got, on a terminal only. */
export async function withProgress<T>(
  label: string,
  work: (onProgress: (fraction: number) => void) => T | Promise<T>,
): Promise<T> {
  const { stderr } = process;
  let shown = -1;
  try {
    return await work((fraction) => {
      const percent = Math.floor(100 * fraction);
      if (stderr.isTTY && percent !== shown) stderr.write(`\r${label} ${(shown = percent)}%`);
    });
  } finally {
    if (shown >= 0) stderr.write('\r\x1b[K');
  }
}

/** Keeps a file's text from steering the terminal. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) =>
    JSON.stringify(control)
      .slice(1, -1)
      .replace(/\p{Cc}/u, '?'),
  );

/** Lines up the columns. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const texts = rows.map((row) => row.map((value) => printable(String(value))));
  const width = (column: number): number => Math.max(...texts.map((row) => row[column]?.length ?? 0));
  const widths = texts[0]?.map((_, column) => width(column)) ?? [];
  return texts.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
