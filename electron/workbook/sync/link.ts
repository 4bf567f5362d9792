/** A link is `https://host:port/join?token=…#pin=…`. A browser opens it as it is, and ignores the pin. */
import { createHash, type X509Certificate } from 'node:crypto';
import { Refusal } from '../../api/refusal.ts';
import { GUEST_PAGE } from '../../api/sharing.ts';
import { hostOf, isLoopback } from '../../platform/network.ts';

export interface Invitation {
  /** Scheme, host and port. */
  readonly origin: string;
  readonly token: string;
  /** Of the only certificate to accept. Without it, the system's authorities decide. */
  readonly pin: string | undefined;
}

export const pinOf = ({ raw }: X509Certificate): string => createHash('sha256').update(raw).digest('base64url');

export const formatLink = ({ origin, token, pin }: Invitation): string =>
  `${origin}${GUEST_PAGE}?token=${token}${pin === undefined ? '' : `#pin=${pin}`}`;

export function parseLink(link: string): Invitation {
  const url = URL.parse(link.trim());
  const token = url?.searchParams.get('token') ?? '';
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname !== GUEST_PAGE || !/^[\w-]+$/.test(token))
    throw new Refusal('That is not a link to a shared workbook; copy the whole of it from the Share dialog.');
  if (url.protocol === 'http:' && !isLoopback(hostOf(url)))
    throw new Refusal(`Cannot join ${url.host}: a link that leaves this computer must begin with https.`);
  const pin = new URLSearchParams(url.hash.slice(1)).get('pin') ?? undefined;
  return { origin: url.origin, token, pin };
}

/** Whether whoever answers to one link has been trusted under the other. */
export const isSameHost = (a: Invitation, b: Invitation): boolean =>
  a.pin === b.pin && (a.pin !== undefined || a.origin === b.origin);
