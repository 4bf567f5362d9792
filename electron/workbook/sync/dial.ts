/** Connects to the host of a link. */
import { once } from 'node:events';
import { connect as connectPlainly, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import { WebSocket } from 'ws';
import { Refusal, messageOf } from '../../api/refusal.ts';
import { parseJson } from '../../platform/channel.ts';
import { hostOf } from '../../platform/network.ts';
import { pinOf, type Invitation } from './link.ts';
import { MAX_FRAME_BYTES, PROTOCOL_VERSION, SYNC_PATH, welcome, type Welcome } from './protocol.ts';

const PATIENCE_MS = 10_000;

const CAUSES: Partial<Record<string, string>> = {
  ABORT_ERR: 'it does not answer',
  ECONNREFUSED: 'nothing is being shared there now',
  ECONNRESET: 'it hung up',
  EHOSTUNREACH: 'it cannot be reached',
  ENETUNREACH: 'it cannot be reached',
  ENOTFOUND: 'there is no computer of that name',
  EAI_AGAIN: 'its name cannot be looked up',
};

/** The host is there, and does not know the link. */
export class Revoked extends Refusal {}

export interface Dialled {
  readonly socket: WebSocket;
  readonly welcome: Welcome;
}

/** The certificate is checked before the token is sent. */
async function openStream(url: URL, pin: string | undefined, holder: DisposableStack, signal: AbortSignal) {
  const host = hostOf(url);
  const hold = <T extends Socket>(stream: T): T => holder.adopt(stream, () => stream.destroy());
  if (url.protocol === 'http:') {
    const stream = hold(connectPlainly({ host, port: Number(url.port || 80) }));
    await once(stream, 'connect', { signal });
    return stream;
  }

  const servername = isIP(host) ? undefined : host;
  const port = Number(url.port || 443);
  const stream = hold(connectSecurely({ host, port, servername, rejectUnauthorized: pin === undefined }));
  await once(stream, 'secureConnect', { signal });
  const certificate = stream.getPeerX509Certificate();
  if (pin !== undefined && (!certificate || pinOf(certificate) !== pin))
    throw new Error('its certificate is not the one that the link names');
  return stream;
}

async function readWelcome(socket: WebSocket, signal: AbortSignal): Promise<Welcome> {
  const turnedAway = new Promise<never>((_, reject) => {
    socket.on('close', (_, reason) => reject(new Error(reason.toString() || CAUSES.ECONNRESET)));
    socket.on('unexpected-response', (_, { statusCode }) =>
      reject(statusCode === 401 ? new Revoked('the link has been revoked') : new Error('it shares no workbook')),
    );
  });
  const [data] = (await Promise.race([once(socket, 'message', { signal }), turnedAway])) as [Buffer];
  const { data: said } = welcome.safeParse(parseJson(data));
  if (said?.protocol !== PROTOCOL_VERSION) throw new Error('it runs a version of Warpsheet that this one cannot join');
  return said;
}

export async function dial({ origin, token, pin }: Invitation, cancel?: AbortSignal): Promise<Dialled> {
  const url = new URL(`${SYNC_PATH}?token=${token}`, origin);
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(cancel ? [cancel] : [])]);
  using onFailure = new DisposableStack();
  try {
    const stream = await openStream(url, pin, onFailure, signal);
    const options = { createConnection: () => stream, maxPayload: MAX_FRAME_BYTES, perMessageDeflate: false };
    // Every error is followed by 'close'.
    const socket = new WebSocket(url, options).on('error', () => {});
    const dialled = { socket, welcome: await readWelcome(socket, signal) };
    onFailure.move();
    return dialled;
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new (error instanceof Revoked ? Revoked : Refusal)(`Cannot join ${url.host}: ${cause}.`);
  }
}
