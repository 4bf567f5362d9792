/** The flags with which `serve` shares its workbook. */
import { Refusal } from '../../api/refusal.ts';
import { DEFAULT_SHARE_SETTINGS, access, personName, shareSettings, type ShareSettings } from '../../api/sharing.ts';
import type { Sharing } from '../../app/sharing/sharing.ts';
import { typedPath } from '../../platform/paths.ts';
import { table } from '../output.ts';

export interface ShareFlags {
  readonly share?: boolean;
  readonly shareHost?: string;
  readonly sharePort?: number;
  readonly shareName?: string;
  readonly shareTls?: boolean;
  readonly shareCert?: string;
  readonly shareKey?: string;
  readonly revoke?: readonly string[];
  readonly name?: string;
}

/** Undefined unless sharing is asked for. Call it before anything is opened, so that a mistake is refused at once. */
export function readShareFlags(flags: ShareFlags): ShareSettings | undefined {
  const { share, shareHost, sharePort, shareName, shareTls, shareCert: certificate, shareKey: key } = flags;
  if (!personName.optional().safeParse(flags.name).success) throw new Refusal('The --name is too long.');
  if (!share && [shareHost, sharePort, shareName, shareTls, certificate, key].some((flag) => flag !== undefined))
    throw new Refusal('The flags that begin with --share- need --share itself.');
  if (!certificate !== !key) throw new Refusal('--share-cert and --share-key go together.');
  const { data: settings } = shareSettings.safeParse({
    address: shareHost ?? DEFAULT_SHARE_SETTINGS.address,
    port: sharePort ?? DEFAULT_SHARE_SETTINGS.port,
    publicName: shareName,
    encrypt: shareTls,
    credentials: certificate && key && { certificate: typedPath(certificate), key: typedPath(key) },
  });
  if (!settings) throw new Refusal('--share-host and --share-name each take a host name or an address.');
  return share ? settings : undefined;
}

/** There is a link of each kind afterwards. Those of earlier runs still hold. */
export async function applyShareFlags(
  sharing: Sharing,
  flags: ShareFlags,
  settings: ShareSettings | undefined,
): Promise<void> {
  if (flags.name !== undefined) sharing.owner.rename(personName.parse(flags.name));
  for (const id of flags.revoke ?? []) await sharing.revoke(id);
  if (!settings) return;
  await sharing.start(settings, { lasting: false });
  for (const kind of access.options)
    if (!sharing.links.some((link) => link.access === kind)) await sharing.addLink(kind, '');
}

export const describeLinks = ({ links }: Sharing): string[] =>
  table(links.map(({ id, access, label, url }) => [id, access === 'write' ? 'read-write' : 'read-only', url, label]));
