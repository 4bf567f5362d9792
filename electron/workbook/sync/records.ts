/**
 * What is known about the sharing of each workbook. It holds secrets, so it lies under WARPSHEET_HOME and not in the
 * .warp: a copy of the file is neither shared nor joined. Only the process that has the workbook open writes its record.
 */
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { access, personName, shareSettings } from '../../api/sharing.ts';
import { refusalFor } from '../../platform/file-faults.ts';
import { listFolder } from '../../platform/folders.ts';
import { Replacement } from '../../platform/replace-file.ts';
import { isDraft } from '../drafts.ts';

const grant = z.object({ id: z.string(), token: z.string().min(16), access, label: z.string() });
export type Grant = z.infer<typeof grant>;

const hosting = z.object({ isOn: z.boolean(), settings: shareSettings, grants: z.array(grant) });
export type Hosting = z.infer<typeof hosting>;

const membership = z.object({ link: z.string(), access, isPaused: z.boolean() });
export type Membership = z.infer<typeof membership>;

const record = z.object({
  /** As in `WorkbookState`. */
  id: z.string(),
  file: z.string(),
  path: z.string(),
  hosting: hosting.optional(),
  membership: membership.optional(),
});
export type SharingRecord = z.infer<typeof record>;

/** Why the workbook may not be edited, if it may not. */
export const readOnlyReason = ({ membership }: SharingRecord): string | null =>
  membership?.access === 'read' ? 'This workbook was joined through a read-only link, so it cannot be edited.' : null;

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Undefined if it is absent or damaged, which leaves the workbook private. */
function readJson<T>(path: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

/** Durable, and for the user's eyes only. Without `replace`, a file that is there is kept. */
export function writePrivate(path: string, text: string, { replace } = { replace: true }): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    using replacement = new Replacement(path);
    chmodSync(replacement.temporary, 0o600);
    writeFileSync(replacement.temporary, text);
    if (replace) replacement.commit();
    else replacement.commitUnlessTaken();
  } catch (error) {
    throw refusalFor('save', path, error);
  }
}

export class SharingRecords {
  readonly folder: string;

  constructor(home: string) {
    this.folder = join(home, 'sharing');
  }

  /** What others see this user as. Empty until it has been chosen. */
  get name(): string {
    return readJson(join(this.folder, 'name.json'), personName) ?? '';
  }

  set name(name: string) {
    writePrivate(join(this.folder, 'name.json'), JSON.stringify(name));
  }

  /** Those of one workbook and its copies, or all. */
  list(id?: string): SharingRecord[] {
    return listFolder(this.folder)
      .filter((name) => name.startsWith(`workbook-${id === undefined ? '' : digest(id)}`))
      .flatMap((name) => readJson(join(this.folder, name), record) ?? []);
  }

  /** A file that has been moved or renamed takes over the record that it left behind. */
  of({ id, file, path: given }: Pick<SharingRecord, 'id' | 'file' | 'path'>): SharingRecord {
    const path = realpathSync(given);
    const copies = this.list(id);
    const own = copies.find((copy) => copy.path === path);
    const left = own
      ? undefined
      : copies.find((copy) => copy.file === file && !isDraft(copy.path) && !existsSync(copy.path));
    return left ? this.move(left, path) : (own ?? { id, file, path });
  }

  save(saved: SharingRecord): void {
    if (saved.hosting ?? saved.membership) writePrivate(this.#fileOf(saved), JSON.stringify(saved));
    else this.#remove(saved);
  }

  move(from: SharingRecord, path: string): SharingRecord {
    const to = { ...from, path: realpathSync(path) };
    this.save(to);
    if (to.path !== from.path) this.#remove(from);
    return to;
  }

  #remove(removed: SharingRecord): void {
    rmSync(this.#fileOf(removed), { force: true });
  }

  #fileOf({ id, path }: SharingRecord): string {
    return join(this.folder, `workbook-${digest(id)}-${digest(path)}.json`);
  }
}
