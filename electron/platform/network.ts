import { isIP, isIPv6 } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';

export const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));

export const isEveryAddress = (host: string): boolean => host === '0.0.0.0' || host === '::';

export const hostInUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

/** Without the brackets that a URL puts around an IPv6 address. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

/** What others on the network are likeliest to reach this computer by. */
export const outwardName = (): string =>
  Object.values(networkInterfaces())
    .flat()
    .find((entry) => entry?.family === 'IPv4' && !entry.internal)?.address ?? hostname();
