/** A workbook with no file of its own: it can be edited and saved, while the file that it came from is left alone. */
import type { Created } from './creation.ts';
import type { Operation } from './document/changes.ts';
import type { Document } from './document/document.ts';
import type { CsvReadOptions } from './files/csv/reader.ts';
import { formatOf, importFile } from './files/transfer.ts';
import type { OnProgress } from './storage/history.ts';
import { WarpFile } from './storage/warp-file.ts';

export interface Detached extends Disposable {
  readonly document: Document;
  readonly notes: readonly string[];
  readonly journal: (operation: Operation) => void;
  saveAsWarp(path: string, onProgress?: OnProgress): void;
}

export function detach({ document, operation, notes }: Created): Detached {
  const operations = [operation];
  return {
    document,
    notes,
    journal: (edit) => operations.push(edit),
    saveAsWarp: (path, onProgress) => WarpFile.write(path, document, operations, { onProgress }),
    [Symbol.dispose]: () => undefined,
  };
}

/** A document that came as a whole, and not by operations made here. */
export const detachWhole = (document: Document): Detached => ({
  document,
  notes: [],
  journal: () => undefined,
  saveAsWarp: (path, onProgress) => WarpFile.write(path, document, undefined, { onProgress }),
  [Symbol.dispose]: () => undefined,
});

/** Reads a file of any format. */
export async function readDetached(path: string, options: CsvReadOptions): Promise<Detached> {
  if (formatOf('open', path) !== 'warp') return detach(await importFile(path, options));
  const copy = WarpFile.openCopy(path, options.onProgress);
  return {
    document: copy.document,
    notes: [],
    journal: (operation) => copy.append(operation),
    saveAsWarp: (target) => copy.copyTo(target),
    [Symbol.dispose]: () => copy[Symbol.dispose](),
  };
}
