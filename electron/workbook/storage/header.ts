/** Tells a .warp from other files by its first bytes, so that SQLite never touches one that we must refuse. */
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { FileFault, checkOrdinary } from '../../platform/file-faults.ts';

/** "WARP". */
export const APPLICATION_ID = 0x57415250;
/** The newest. A file has the oldest that holds its changes, so that older releases open what they can. */
export const FORMAT_VERSION = 4;

const SQLITE_MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;
const USER_VERSION_AT = 60;
const APPLICATION_ID_AT = 68;

export function checkVersion(version: number): void {
  if (version < 1) throw new FileFault('it is damaged (it names no format)');
  if (version > FORMAT_VERSION) {
    throw new FileFault(
      `it was saved by a newer Warpsheet (format ${version}), and this one reads up to format ${FORMAT_VERSION}`,
    );
  }
}

/** Gives fewer bytes where the file ends. */
export function readStart(path: string, length: number): Buffer {
  const start = Buffer.alloc(length);
  const file = openSync(path, 'r');
  try {
    return start.subarray(0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

export function checkHeader(path: string): void {
  checkOrdinary(statSync(path));
  const header = readStart(path, HEADER_BYTES);
  if (header.length === 0) throw new FileFault('it is empty');
  const isDatabase = header.toString('latin1', 0, SQLITE_MAGIC.length) === SQLITE_MAGIC;
  if (isDatabase && header.length < HEADER_BYTES) throw new FileFault('it is damaged (it is cut short)');
  if (!isDatabase || header.readUInt32BE(APPLICATION_ID_AT) !== APPLICATION_ID)
    throw new FileFault('it is not a Warpsheet workbook');
  checkVersion(header.readInt32BE(USER_VERSION_AT));
}
