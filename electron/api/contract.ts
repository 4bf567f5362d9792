/** Everything a client may ask of the app, everything the app announces, and the one check on what comes in. */
import { z } from 'zod';
import type { ActionId } from './actions.ts';
import type { Call, Reply } from './calls.ts';
import { csvChoices, type CsvPreview } from './csv.ts';
import { computeOptions, type Inventory } from './devices.ts';
import { EXAMPLE_NAMES } from './examples.ts';
import type { Capacity } from './ising.ts';
import { jobRequests, type JobResults } from './jobs.ts';
import { miningRequests, type MiningResults, type MiningState } from './mining-desk.ts';
import { optimizeJobRequests, type OptimizeJobResults } from './optimize-job.ts';
import { path } from './path.ts';
import { Refusal } from './refusal.ts';
import { sharingRequests, type Person, type SharingEvent, type SharingResults, type SharingState } from './sharing.ts';
import {
  workbookRequests,
  type Progress,
  type WorkbookOrigin,
  type WorkbookResults,
  type WorkbookState,
} from './workbook.ts';

const origin = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), path, csv: csvChoices.optional() }),
  z.object({ kind: z.literal('blank') }),
  z.object({ kind: z.literal('example'), name: z.enum(EXAMPLE_NAMES).optional() }),
  z.object({ kind: z.literal('link'), link: z.string().max(2048) }),
]);
const pathPurpose = z.enum(['open', 'saveAs', 'saveCopy', 'merge', 'problem', 'export']);
const theme = z.enum(['system', 'light', 'dark']);
export type PathPurpose = z.infer<typeof pathPurpose>;
export type Theme = z.infer<typeof theme>;

const requests = {
  ...workbookRequests,
  ...jobRequests,
  ...optimizeJobRequests,
  ...miningRequests,
  ...sharingRequests,
  'app.state': z.object({}),
  /** Replaces the open workbook once the new one is ready. `workbook.cancel` gives up and keeps the old one. */
  'app.open': z.object({ origin }),
  'app.previewCsv': z.object({ path, csv: csvChoices }),
  /** Without `replace`, a file that exists is left alone. */
  'app.save': z.object({ path, as: z.enum(['workbook', 'copy']), replace: z.boolean() }),
  'app.recent': z.object({}),
  /** Deletes a draft that `app.recent` lists. */
  'app.discardDraft': z.object({ path }),
  /** Says that someone is using the page. Under `serve`, idle time counts from the last of these or edit. */
  'app.noteInput': z.object({}),
  'app.diagnostics': z.object({}),
  'devices.inventory': z.object({}),
  /** Measuring takes a few seconds. */
  'devices.capacity': z.object({ compute: computeOptions, measure: z.boolean() }),
  /** The `desktop` requests are refused under `serve`. */
  'desktop.choosePath': z.object({ purpose: pathPurpose, suggestion: z.string().max(4096) }),
  'desktop.setTheme': z.object({ theme }),
};

interface Results extends WorkbookResults, JobResults, OptimizeJobResults, MiningResults, SharingResults {
  'app.state': AppState;
  /** Null when cancelled. */
  'app.open': WorkbookState | null;
  'app.previewCsv': CsvPreview;
  'app.save': { outcome: 'saved' | 'exists'; path: string };
  'app.recent': readonly RecentWorkbook[];
  'app.discardDraft': null;
  'app.noteInput': null;
  'app.diagnostics': { report: string };
  'devices.inventory': Inventory;
  'devices.capacity': Capacity;
  'desktop.choosePath': { path: string | null };
  'desktop.setTheme': null;
}

export type Method = keyof typeof requests;
export const METHODS = Object.keys(requests) as readonly Method[];
export type Params<M extends Method> = z.infer<(typeof requests)[M]>;
export type Result<M extends Method> = Results[M];
export type AppProtocol = { [M in Method]: { params: Params<M>; result: Result<M> } };
export type Request<M extends Method = Method> = { [K in M]: { method: K; params: Params<K> } }[M];

export interface AppState {
  /** Null until the first workbook has opened. */
  readonly workbook: WorkbookState | null;
  readonly progress: Progress | null;
  readonly mining: MiningState;
  /** Null with no workbook. */
  readonly sharing: SharingState | null;
  readonly people: readonly Person[];
  /** What the app had to say while no client was listening. Each sentence is handed out once. */
  readonly notices: readonly string[];
  /** Whether nothing had ever been opened here, and nothing was asked for. Only the first client is told. */
  readonly isFirstStart?: boolean;
}

export interface RecentWorkbook {
  readonly path: string;
  readonly title: string;
  readonly draft: boolean;
  /** Milliseconds since 1970. */
  readonly openedAt: number;
}

export type AppEvent =
  /** Another workbook, or the same one in a restarted engine: revisions count afresh. */
  | { readonly event: 'opened'; readonly workbook: WorkbookState }
  /** Save As, or the edit of another client or replica. */
  | { readonly event: 'changed'; readonly workbook: WorkbookState }
  | { readonly event: 'progress'; readonly progress: Progress | null }
  | { readonly event: 'notice'; readonly text: string }
  /** How far the file of a `jobs.preview` has been read. */
  | { readonly event: 'previewing'; readonly fraction: number }
  /** Once a second while there is a miner, and after each request that changes it. */
  | { readonly event: 'mining'; readonly state: MiningState }
  | SharingEvent
  /** The desktop was asked for a workbook. The page first finishes what is being typed, and then opens it. */
  | { readonly event: 'handed'; readonly origin: WorkbookOrigin }
  /** A choice from the native menu. */
  | { readonly event: 'action'; readonly action: ActionId };

export type AppMessage = Reply | AppEvent;

/** What the preload script gives the page, as `window.warpsheet`. */
export interface Bridge {
  send(call: Call): void;
  /** Each `AppMessage` comes as JSON, which crosses into the page's context many times faster than its objects. */
  listen(receive: (json: string) => void): void;
  /** Of a dropped file. Empty if it is not on a disk. */
  pathOf(file: File): string;
}

const envelope = z.object({ id: z.int().min(0), method: z.string().max(64), params: z.unknown().optional() });

/** Undefined for a message too malformed to be answered. */
export function parseCall(message: unknown): Call | undefined {
  const { data } = envelope.safeParse(message);
  return data && { id: data.id, method: data.method, params: data.params ?? {} };
}

export function parseRequest({ method, params }: Call): Request {
  if (!Object.hasOwn(requests, method)) throw new Refusal(`There is no request named ${JSON.stringify(method)}.`);
  const parsed = requests[method as Method].safeParse(params);
  if (parsed.success) return { method, params: parsed.data } as Request;
  const [issue] = parsed.error.issues;
  const place = issue?.path.length ? ` at ${issue.path.join('.')}` : '';
  throw new Refusal(`The request ${method} is not valid${place} (${issue?.message ?? 'unknown cause'}).`);
}
