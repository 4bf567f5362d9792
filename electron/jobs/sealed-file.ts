/**
 * Every file of a job has one form: a line with the CRC-32 of all that follows, a line of JSON, and then any bytes.
 * Each is put in place whole, and damage to one spoils no other.
 */
import { appendFileSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { refusalFor } from '../platform/file-faults.ts';
import { Replacement } from '../platform/replace-file.ts';

const SEAL_BYTES = 9;

export interface Sealed<Header> {
  readonly header: Header;
  readonly body: Uint8Array;
}

const sealOf = (checksum: number): string => `${checksum.toString(16).padStart(8, '0')}\n`;

export function writeSealed(
  path: string,
  header: unknown,
  body: Uint8Array = new Uint8Array(),
  { flush } = { flush: true },
): void {
  const line = `${JSON.stringify(header)}\n`;
  try {
    using replacement = new Replacement(path);
    // An empty buffer may have no memory behind it, which zlib takes as a request to start afresh.
    const checksum = body.length === 0 ? crc32(line) : crc32(body, crc32(line));
    appendFileSync(replacement.temporary, sealOf(checksum) + line);
    appendFileSync(replacement.temporary, body);
    replacement.commit({ flush });
  } catch (error) {
    throw refusalFor('save', `the job's ${basename(path)}`, error);
  }
}

/** Undefined for a file that is absent, unreadable or damaged. */
export function readSealed<Header>(path: string): Sealed<Header> | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    return undefined;
  }
  const content = bytes.subarray(SEAL_BYTES);
  const end = content.indexOf('\n');
  if (end < 0 || bytes.toString('latin1', 0, SEAL_BYTES) !== sealOf(crc32(content))) return undefined;
  return { header: JSON.parse(content.toString('utf8', 0, end)) as Header, body: content.subarray(end + 1) };
}
