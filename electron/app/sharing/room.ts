import type { Supervisor } from '../../workbook/host/supervisor.ts';
import type { Replica } from '../../workbook/sync/session.ts';
import type { Roster } from './roster.ts';

/** All that those who are connected can reach. It is one workbook's, and never the next one's. */
export interface Room {
  readonly workbook: Supervisor;
  readonly roster: Roster;
  /** Has miners and jobs give way to an edit. */
  readonly favour: <T>(edit: Promise<T>) => Promise<T>;
}

/** `reserved` gives the replica ids under which the other end may not write. */
export const replicaOf = ({ workbook, favour }: Room, reserved = (): string[] => []): Replica => ({
  hello: () => workbook.request('sync.hello', {}),
  missing: (clocks) => workbook.request('sync.missing', { clocks }),
  take: (parts) => favour(workbook.request('sync.take', { parts, reserved: reserved() })),
});
