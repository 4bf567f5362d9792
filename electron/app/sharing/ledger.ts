/** One workbook's record of sharing. A change holds only once it is on disk. */
import { randomBytes } from 'node:crypto';
import { Refusal } from '../../api/refusal.ts';
import { DEFAULT_SHARE_SETTINGS, MAX_LINKS, type Access } from '../../api/sharing.ts';
import type { WorkbookState } from '../../api/workbook.ts';
import type { Hosting, SharingRecord, SharingRecords } from '../../workbook/sync/records.ts';

const NEVER_SHARED: Hosting = { isOn: false, settings: DEFAULT_SHARE_SETTINGS, grants: [] };

export class Ledger {
  readonly #records: SharingRecords;
  #record: SharingRecord;

  constructor(records: SharingRecords, workbook: WorkbookState) {
    this.#records = records;
    this.#record = records.of(workbook);
  }

  get record(): SharingRecord {
    return this.#record;
  }

  get hosting(): Hosting {
    return this.#record.hosting ?? NEVER_SHARED;
  }

  change(change: Pick<SharingRecord, 'hosting' | 'membership'>): void {
    const record = { ...this.#record, ...change };
    this.#records.save(record);
    this.#record = record;
  }

  changeHosting(change: Partial<Hosting>): void {
    this.change({ hosting: { ...this.hosting, ...change } });
  }

  grant(access: Access, label: string): void {
    const { grants } = this.hosting;
    if (grants.length >= MAX_LINKS) throw new Refusal(`A workbook can have ${MAX_LINKS} links; revoke one first.`);
    const [id, token] = [randomBytes(4).toString('hex'), randomBytes(24).toString('base64url')];
    this.changeHosting({ grants: [...grants, { id, token, access, label }] });
  }

  revoke(id: string): void {
    const grants = this.hosting.grants.filter((grant) => grant.id !== id);
    if (grants.length === this.hosting.grants.length) throw new Refusal(`This workbook has no link ${id}.`);
    this.changeHosting({ grants });
  }

  moveTo(path: string): void {
    this.#record = this.#records.move(this.#record, path);
  }
}
