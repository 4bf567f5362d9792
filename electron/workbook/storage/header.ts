/** Tells a .warp from other files by its first bytes, so that SQLite never touches one that we must refuse. */
import { closeSync, openSync, readSync } from 'node:fs';
import { FileFault } from '../files/faults.ts';

/** "WARP". */
export const APPLICATION_ID = 0x57415250;
export const FORMAT_VERSION = 1;

const SQLITE_MAGIC = 'SQLite format 3\0';

export function checkVersion(version: number): void {
  if (version > FORMAT_VERSION) {
    throw new FileFault(
      `it was saved by a newer Warpsheet (format ${version}), and this one reads up to format ${FORMAT_VERSION}`,
    );
  }
}

export function checkHeader(path: string): void {
  const header = Buffer.alloc(100);
  const file = openSync(path, 'r');
  try {
    if (readSync(file, header) === 0) throw new FileFault('it is empty');
  } finally {
    closeSync(file);
  }
  if (header.toString('latin1', 0, 16) !== SQLITE_MAGIC || header.readUInt32BE(68) !== APPLICATION_ID) {
    throw new FileFault('it is not a Warpsheet workbook');
  }
  checkVersion(header.readUInt32BE(60));
}
