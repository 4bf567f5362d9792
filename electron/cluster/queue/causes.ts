/** The faults of a connection and the refusals of a server, in words that say what to do. */
import type { QueueServer } from '../../api/cluster.ts';

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/NOAUTH/, 'it needs a password, in the URL or in WARPSHEET_QUEUE_PASSWORD'],
  [/WRONGPASS/, 'it refuses the user or the password'],
  [/NOPERM|ACL failure/, 'it does not let this user run scripts and write the keys warpsheet:*'],
  [/DENIED/, 'it is in protected mode, and takes no other machine until it has a password'],
  [/OOM command/, 'it is full, so its maxmemory must be raised'],
  [/READONLY/, 'it is a read-only replica'],
  [/MISCONF/, 'it takes no writes, since it cannot save to its disk'],
  [/LOADING/, 'it is still loading its data'],
  [/max number of clients/, 'it has as many clients as it allows'],
  [/DB index is out of range/, 'it has no database of that number'],
  [/CLUSTERDOWN|CROSSSLOT|MOVED|in cluster mode/, 'it is in cluster mode, and a queue needs a single server'],
  [/self.signed|unable to (verify|get)/, 'its certificate is not trusted, so name its issuer in NODE_EXTRA_CA_CERTS'],
  [/certificate's altnames/, 'its certificate is for another host name'],
  [/alert.*(certificate|unknown ca)/i, 'it wants a client certificate that it trusts, in WARPSHEET_QUEUE_CERT'],
  [
    /(PEM|DECODER) routines|key values mismatch/,
    'WARPSHEET_QUEUE_CERT and WARPSHEET_QUEUE_KEY are no certificate and its key',
  ],
  [/wrong version number/i, 'it does not speak TLS'],
  [/ECONNREFUSED|connect ENOENT/, 'nothing is listening there'],
  [/connect EACCES/, 'permission was denied'],
  [/ENOTFOUND|EAI_AGAIN/, 'the name of its host is not known'],
  [/EHOSTUNREACH|ENETUNREACH/, 'its host cannot be reached'],
  // An unknown command is answered with its arguments, which for the first of them include the password.
  [/Protocol error|unknown command/, 'it is not a Redis or Valkey server that can be used'],
];

const SILENCE = /ETIMEDOUT|timed out/;
const CLOSURE = /ECONNRESET|EPIPE|Connection is closed|isn't writeable/;

/** A server that disagrees with us about TLS gives no reason, so for one that has never answered we suggest it. */
export function causeOf(error: unknown, { place, isEncrypted, password }: QueueServer, hasAnswered: boolean): string {
  // A host with several addresses fails with an error for each, and no message of its own.
  const { message } = (error instanceof AggregateError ? error.errors[0] : error) as Error;
  const known = CAUSES.find(([pattern]) => pattern.test(message))?.[1];
  if (known !== undefined) return known;
  const maySuggest = !hasAnswered && 'host' in place;
  if (SILENCE.test(message)) return `it does not answer${maySuggest && isEncrypted ? ', and may not speak TLS' : ''}`;
  if (CLOSURE.test(message)) {
    const need = isEncrypted ? 'a client certificate, in WARPSHEET_QUEUE_CERT' : 'TLS, which is rediss://';
    return `the connection was closed${maySuggest ? `, so it may want ${need}` : ''}`;
  }
  return (password ? message.replaceAll(password, '…') : message).split('\n')[0]!.replace(/\.$/, '');
}
