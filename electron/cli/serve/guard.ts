/** Who may talk to `serve`. */
import type { IncomingMessage } from 'node:http';
import { pass, sameSecret, type Denial } from '../../app/web-guard.ts';

export interface Access {
  /** The address that the server is bound to. */
  readonly host: string;
  readonly token: string;
}

/** The URL that was asked for, if the request may have it. */
export const admit = (request: IncomingMessage, { host, token }: Access): URL | Denial =>
  pass(request, {
    host,
    accepts: (offered) => sameSecret(offered, token),
    advice: 'Open the full address that "warpsheet serve" printed, token included.',
  });
