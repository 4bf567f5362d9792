/** The user of this app, among the people in a workbook. All the pages that they have open share one seat. */
import { userInfo } from 'node:os';
import type { AppEvent } from '../../api/contract.ts';
import { MAX_NAME_LENGTH, type Person } from '../../api/sharing.ts';
import type { SheetArea } from '../../api/workbook.ts';
import type { Presence } from '../../workbook/sync/protocol.ts';
import type { SharingRecords } from '../../workbook/sync/records.ts';
import { asPerson, whenChanged, type Roster, type Seat } from './roster.ts';

function loginName(): string {
  try {
    return userInfo().username.slice(0, MAX_NAME_LENGTH);
  } catch {
    // A container may run under a user that has no name.
    return 'Someone';
  }
}

export class Owner {
  people: readonly Person[] = [];
  readonly #roster: Roster;
  readonly #records: SharingRecords;
  readonly #seat: Seat;

  constructor(
    roster: Roster,
    { records, announce }: { records: SharingRecords; announce: (event: AppEvent) => void },
    show: (presence: Presence) => void,
  ) {
    this.#roster = roster;
    this.#records = records;
    const tell = whenChanged((people) => announce({ event: 'people', people: (this.people = people) }), this.people);
    this.#seat = roster.add({
      name: records.name || loginName(),
      access: 'write',
      // A server may have nobody at it.
      isAway: true,
      onOthers: (others) => {
        tell(others.map(asPerson));
        show({ name: this.name, anchor: this.#seat.place.anchor });
      },
      onMoved: (from, to) => announce({ event: 'moved', from, to }),
    });
  }

  get name(): string {
    return this.#seat.name;
  }

  rename(name: string): void {
    this.#records.name = name;
    this.#roster.update(this.#seat, { name: name || loginName() });
  }

  select(selection: SheetArea): void {
    this.#seat.isAway = false;
    this.#roster.select(this.#seat, selection);
  }

  noteEdit(): void {
    this.#roster.stayPut(this.#seat);
  }

  leave(): void {
    this.#roster.update(this.#seat, { isAway: true });
  }
}
