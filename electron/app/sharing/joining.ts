import { existsSync } from 'node:fs';
import { Refusal } from '../../api/refusal.ts';
import type { Link } from '../../api/sharing.ts';
import type { WorkbookOrigin } from '../../api/workbook.ts';
import { dial } from '../../workbook/sync/dial.ts';
import { formatLink, isSameHost, parseLink } from '../../workbook/sync/link.ts';
import type { Membership, SharingRecords } from '../../workbook/sync/records.ts';

export interface Joining {
  readonly origin: WorkbookOrigin;
  readonly membership: Membership;
}

/**
 * What to open for a link. A replica that this host has given us before is taken up again, with any edits that it
 * holds, even under a new link. Another host gets nothing of it, whichever workbook it claims to have.
 */
export async function prepareJoining(text: string, records: SharingRecords, own: readonly Link[]): Promise<Joining> {
  const invitation = parseLink(text);
  const link = formatLink(invitation);
  if (own.some(({ url }) => parseLink(url).token === invitation.token))
    throw new Refusal('That is a link to the workbook that is open here.');
  const replicas = records
    .list()
    .flatMap(({ id, path, membership }) => (membership && existsSync(path) ? { id, path, ...membership } : []));

  const same = replicas.find((replica) => replica.link === link);
  if (same)
    return { origin: { kind: 'file', path: same.path }, membership: { link, access: same.access, isPaused: false } };

  const { socket, welcome } = await dial(invitation);
  socket.terminate();
  const earlier = replicas.find(({ id, link }) => id === welcome.workbook && isSameHost(parseLink(link), invitation));
  return {
    origin: earlier ? { kind: 'file', path: earlier.path } : { kind: 'link', link },
    membership: { link, access: welcome.access, isPaused: false },
  };
}
