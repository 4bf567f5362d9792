import { REVOKED } from '../../api/sharing.ts';
import { MISBEHAVED, type Ending } from '../../platform/channel.ts';
import type { Invitation } from './link.ts';

/** A sentence for the user of a replica. */
export function explainEnding({ origin }: Invitation, { code, reason, isOurs }: Ending): string {
  const { host } = new URL(origin);
  if (code === REVOKED) return 'The link has been revoked.';
  if (reason === '') return `The connection to ${host} was lost.`;
  if (code !== MISBEHAVED) return `The connection to ${host} was closed: ${reason}.`;
  return isOurs ? `${host} was dropped: ${reason}.` : `${host} dropped this replica: ${reason}.`;
}
