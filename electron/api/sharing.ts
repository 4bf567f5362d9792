/** What a client may ask about sharing the open workbook, and what it is told. docs/sharing.md explains it. */
import { z } from 'zod';
import { area, sheet } from './addresses.ts';
import { path } from './path.ts';
import type { SheetArea } from './workbook.ts';

/** Where a link leads. A page that was loaded from there is a guest's. */
export const GUEST_PAGE = '/join';
/** The code that a socket is closed with when its link has been revoked. */
export const REVOKED = 4001;
export const MAX_NAME_LENGTH = 40;
export const MAX_LINKS = 100;
export const MAX_GUEST_MESSAGE_BYTES = 16 * 2 ** 20;
export const COLOURS = 8;

export const isLink = (text: string): boolean => /^https?:\/\//i.test(text.trim());

export const access = z.enum(['read', 'write']);
export type Access = z.infer<typeof access>;

/** Without the characters that would steer a terminal, or turn the text around it. */
export const personName = z
  .string()
  .max(MAX_NAME_LENGTH)
  .overwrite((name) => name.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '').trim());

const hostName = z.string().regex(/^[\w.:-]{1,253}$/, 'it is not a host name or an address');

export const shareSettings = z.object({
  /** What to listen on. Anything but loopback is encrypted. */
  address: hostName,
  /** 0 takes the one that was used before, or else any free one. */
  port: z.int().min(0).max(65_535),
  /** What the links call this computer. */
  publicName: hostName.optional(),
  /** Even on loopback. */
  encrypt: z.boolean().optional(),
  /** PEM files, in place of our own certificate. */
  credentials: z.object({ certificate: path, key: path }).optional(),
});
export type ShareSettings = z.infer<typeof shareSettings>;

export const DEFAULT_SHARE_SETTINGS: ShareSettings = { address: '127.0.0.1', port: 0 };

export const presenceRequests = {
  /** An empty name brings back the default. */
  'presence.name': z.object({ name: personName }),
  'presence.select': z.object({ sheet, area }),
};

export const sharingRequests = {
  ...presenceRequests,
  /** It goes on whenever the workbook is open, until `sharing.stop`. */
  'sharing.start': z.object({ settings: shareSettings }),
  /** Disconnects everyone. The links work again if sharing is started again. */
  'sharing.stop': z.object({}),
  'sharing.addLink': z.object({ access, label: personName }),
  'sharing.revoke': z.object({ id: z.string().max(64) }),
  /** Has a replica work offline, or connect at once. */
  'sharing.pause': z.object({ paused: z.boolean() }),
  /** Has a replica forget its link, and go on as a workbook of its own. */
  'sharing.leave': z.object({}),
};

export type SharingResults = Record<keyof typeof sharingRequests, null>;

export interface Link {
  readonly id: string;
  readonly access: Access;
  readonly label: string;
  readonly url: string;
}

export type ReplicaStatus = 'connecting' | 'syncing' | 'online' | 'offline' | 'paused' | 'revoked';

export type SharingState = { readonly name: string } & (
  | {
      readonly role: 'private';
      readonly settings: ShareSettings;
      /** Why sharing could not go on when the workbook was opened. */
      readonly problem: string | null;
    }
  | {
      readonly role: 'host';
      readonly links: readonly Link[];
      /** The SHA-256 of the certificate, as browsers show it. Null on plain loopback. */
      readonly fingerprint: string | null;
    }
  | {
      readonly role: 'replica';
      readonly host: string;
      readonly access: Access;
      readonly status: ReplicaStatus;
      /** Why the last connection ended. */
      readonly problem: string | null;
    }
  | { readonly role: 'guest'; readonly access: Access }
);

/** Whether the workbook is someone else's, and was shared for viewing only. */
export const isReadOnly = (state: SharingState): boolean => 'access' in state && state.access === 'read';

export interface Person {
  readonly id: number;
  readonly name: string;
  /** Below `COLOURS`. */
  readonly colour: number;
  readonly access: Access;
  readonly selection: SheetArea | null;
}

export type SharingEvent =
  | { readonly event: 'sharing'; readonly state: SharingState }
  /** Everyone else who is here. */
  | { readonly event: 'people'; readonly people: readonly Person[] }
  /** Somebody else has inserted or deleted lines, and so moved the cells that were selected. */
  | { readonly event: 'moved'; readonly from: SheetArea; readonly to: SheetArea };
