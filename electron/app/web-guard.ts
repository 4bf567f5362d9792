/** Who may talk to one of our servers. */
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { hostOf, isLoopback } from '../platform/network.ts';

export interface Gate {
  /** The address that the server is bound to. */
  readonly host: string;
  /** Another name that it goes by. */
  readonly alias?: string;
  accepts(token: string): boolean;
  /** What those without a good token are told. */
  readonly advice: string;
}

export interface Denial {
  readonly status: 400 | 401 | 403;
  readonly reason: string;
}

export const tokenOf = (url: URL): string => url.searchParams.get('token') ?? '';

/** The URL that was asked for, if the request may have it. */
export function pass(request: IncomingMessage, gate: Gate): URL | Denial {
  const { host = '', origin, upgrade } = request.headers;
  const url = request.url?.startsWith('/') && /^[\w.:[\]-]+$/.test(host) && URL.parse(`http://${host}${request.url}`);
  if (!url) return { status: 400, reason: 'The address is malformed.' };
  if (!isOurName(hostOf(url), gate)) return { status: 403, reason: 'This server does not go by that name.' };
  // Browsers always name the page that opens a socket. Scripts name none, and need only the token.
  if (origin !== undefined && URL.parse(origin)?.host !== url.host) {
    return { status: 403, reason: 'Pages from other sites may not use this server.' };
  }
  // The page's scripts, styles and fonts hold no data and are the same for everyone.
  const isPublic = upgrade === undefined && url.pathname.startsWith('/assets/');
  return isPublic || gate.accepts(tokenOf(url)) ? url : { status: 401, reason: gate.advice };
}

/** Defeats DNS rebinding, which needs a name that somebody else controls. The port is free to differ, for tunnels. */
function isOurName(name: string, { host, alias }: Gate): boolean {
  if (name === alias?.toLowerCase()) return true;
  if (isLoopback(host)) return isLoopback(name);
  return isIP(name) !== 0 || ['localhost', host, hostname()].some((ours) => ours.toLowerCase() === name);
}

export function sameSecret(a: string, b: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
