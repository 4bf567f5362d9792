/** Who may talk to `serve`. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

export interface Access {
  /** The address that the server is bound to. */
  readonly host: string;
  readonly token: string;
}

export interface Denial {
  readonly status: 400 | 401 | 403;
  readonly reason: string;
}

export const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));

/** The URL that was asked for, if the request may have it. */
export function admit(request: IncomingMessage, access: Access): URL | Denial {
  const { host = '', origin, upgrade } = request.headers;
  const url = request.url?.startsWith('/') && /^[\w.:[\]-]+$/.test(host) && URL.parse(`http://${host}${request.url}`);
  if (!url) return { status: 400, reason: 'The address is malformed.' };
  if (!isOurName(url.hostname, access.host)) return { status: 403, reason: 'This server does not go by that name.' };
  // Browsers always name the page that opens a socket. Scripts name none, and need only the token.
  if (origin !== undefined && URL.parse(origin)?.host !== url.host) {
    return { status: 403, reason: 'Pages from other sites may not use this server.' };
  }
  // The page's scripts, styles and fonts hold no data and are the same for everyone.
  const isPublic = upgrade === undefined && url.pathname.startsWith('/assets/');
  if (!isPublic && !sameSecret(url.searchParams.get('token') ?? '', access.token)) {
    return { status: 401, reason: 'Open the full address that "warpsheet serve" printed, token included.' };
  }
  return url;
}

/** Defeats DNS rebinding, which needs a name that somebody else controls. The port is free to differ, for tunnels. */
function isOurName(name: string, boundTo: string): boolean {
  const bare = name.replace(/^\[|\]$/g, '');
  if (isLoopback(boundTo)) return isLoopback(bare);
  return isIP(bare) !== 0 || ['localhost', boundTo, hostname()].some((ours) => ours.toLowerCase() === bare);
}

function sameSecret(a: string, b: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
