/** Merges one copy of a workbook into another. */
import { basename } from 'node:path';
import { Refusal } from '../../api/refusal.ts';
import type { Batch } from '../document/batch.ts';
import { formatOf } from '../files/transfer.ts';
import { BatchFault, encodeSince, readBatch } from '../storage/batch.ts';
import type { OnProgress } from '../storage/history.ts';
import { WarpFile } from '../storage/warp-file.ts';

/** The file is left as it is, and may be open elsewhere. */
export function openForMerge(path: string, onProgress?: OnProgress): WarpFile {
  if (formatOf('open', path) !== 'warp')
    throw new Refusal(`Cannot merge ${basename(path)}: only a .warp has the history that a merge needs.`);
  return WarpFile.openCopy(path, onProgress);
}

/** What `other` has and `file` lacks, checked. Undefined if that is nothing. */
export function newsFrom(other: WarpFile, file: WarpFile): { parts: Uint8Array[]; batch: Batch } | undefined {
  const { document } = file;
  const context = `Cannot merge ${basename(other.path)} with ${basename(file.path)}`;
  if (other.document.id !== document.id)
    throw new Refusal(`${context}: they are not copies of one workbook, so they have no history in common.`);
  const parts = encodeSince(other.document, document.version.clocks);
  try {
    return parts.length > 0 ? { parts, batch: readBatch(document, parts) } : undefined;
  } catch (error) {
    throw error instanceof BatchFault ? new Refusal(`${context}: it is damaged (${error.message}).`) : error;
  }
}
