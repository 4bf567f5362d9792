/** How readers and writers refuse: deep code gives the cause, and the entry point adds the file's name. */
import type { Stats } from 'node:fs';
import { basename } from 'node:path';
import { Refusal } from '../api/refusal.ts';

/** Its message is the clause that follows "Cannot open book.xlsx: ". */
export class FileFault extends Error {
  override readonly name = 'FileFault';
}

const SYSTEM_CAUSES: Partial<Record<string, string>> = {
  EACCES: 'permission was denied',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than the system allows',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'its name is too long',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'there is no such file or folder',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
};

export function checkOrdinary(status: Stats): void {
  if (!status.isFile()) throw new FileFault(status.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
}

/** Undefined unless it is a file's fault or the file system's. */
export function causeOf(error: unknown): string | undefined {
  if (error instanceof FileFault) return error.message;
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return undefined;
  const code = String(error.code);
  return SYSTEM_CAUSES[code] ?? `the system reported ${code}`;
}

/** A file's faults and the file system's become a refusal. Aborts and our own bugs come back as they are. */
export function refusalFor(verb: 'open' | 'save', path: string, error: unknown): unknown {
  const cause = causeOf(error);
  return cause === undefined ? error : new Refusal(`Cannot ${verb} ${basename(path)}: ${cause}.`, { cause: error });
}

export async function refusingFaults<T>(verb: 'open' | 'save', path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw refusalFor(verb, path, error);
  }
}

/** Text from a file, made fit to stand in a one-line message. */
export function quoted(text: string): string {
  const line = text.slice(0, 40).replace(/\p{Cc}+/gu, ' ');
  return `"${line}${text.length > 40 ? '…' : ''}"`;
}

export const counted = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const listed = (items: Iterable<string>): string => new Intl.ListFormat('en-GB').format(items);
