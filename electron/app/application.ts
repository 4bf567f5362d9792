import { replyTo, type Reply } from '../api/calls.ts';
import {
  parseCall,
  parseRequest,
  type AppEvent,
  type Method,
  type Params,
  type Request,
  type Result,
  type Theme,
} from '../api/contract.ts';
import { Refusal } from '../api/refusal.ts';
import type { SharingResults } from '../api/sharing.ts';
import type { WorkbookOrigin, WorkbookResults } from '../api/workbook.ts';
import { Governor, type GovernorOptions } from '../devices/governor.ts';
import { typedPath } from '../platform/paths.ts';
import { previewCsv } from '../workbook/files/csv/preview.ts';
import { describeDiagnostics, diagnose } from './diagnostics.ts';
import { JobDesk, type JobDeskOptions } from './job-desk.ts';
import { MiningDesk, type MiningDeskOptions } from './mining-desk.ts';
import { sharingHandlers } from './sharing/handlers.ts';
import { Workspace, type WorkspaceOptions } from './workspace.ts';

/** What only a real window can do. */
export interface Desktop {
  choosePath(request: Params<'desktop.choosePath'>): Promise<string | null>;
  setTheme(theme: Theme): void;
}

export interface Client {
  /** Takes an `AppMessage` as JSON. */
  send(json: string): void;
  readonly desktop?: Desktop;
}

export interface Connection {
  /** Takes anything a client sent. False if it was not even a call. */
  receive(message: unknown): boolean;
  close(): void;
}

export interface ApplicationOptions extends WorkspaceOptions, JobDeskOptions, MiningDeskOptions, GovernorOptions {
  /** Hears every event, as a client would. */
  readonly onEvent?: (event: AppEvent) => void;
}

/** A result that the engine has already written out. */
class Encoded {
  readonly json: string;

  constructor({ json }: { json: string }) {
    this.json = json;
  }
}

const encode = (reply: Reply): string =>
  'result' in reply && reply.result instanceof Encoded
    ? `{"id":${reply.id},"result":${reply.result.json}}`
    : JSON.stringify(reply);

/** A handler with nothing to say need not return its null. */
type Answer<M extends Method> = Result<M> extends null ? unknown : Result<M> | Promise<Result<M> | Encoded>;
export type Handlers = { [M in Method]: (params: Params<M>, client: Client) => Answer<M> };

/** What goes to the engine, and comes back, as it is. */
type Forwarded = Exclude<keyof WorkbookResults, 'workbook.edit' | 'workbook.merge' | 'workbook.cancel' | 'sheet.view'>;

/** The services behind the window and behind `serve`. Every request of every client is checked and routed here. */
export class Application {
  readonly workspace: Workspace;
  readonly mining: MiningDesk;
  readonly #options: ApplicationOptions;
  readonly #governor: Governor;
  readonly #jobs: JobDesk;
  /** The clients that have asked for the state, and so want to hear how it changes. */
  readonly #listeners = new Set<Client>();
  readonly #unheardNotices: string[] = [];
  #inputAt = performance.now();

  constructor(options: ApplicationOptions) {
    this.#options = options;
    this.#governor = new Governor({ idleSeconds: () => (performance.now() - this.#inputAt) / 1000, ...options });
    this.workspace = new Workspace(
      options,
      (event) => this.announce(event),
      (edit) => this.#governor.favour(edit),
    );
    this.#jobs = new JobDesk(options, this.workspace, (event) => this.announce(event));
    this.mining = new MiningDesk(options, this.#governor, (event) => this.announce(event));
  }

  /** The jobs that were started here are left to be resumed. */
  async close(): Promise<void> {
    await Promise.all([this.workspace.close(), this.#jobs.close(), this.mining.close()]);
    await this.#governor.close();
  }

  /** How many jobs closing would interrupt. */
  get activeJobs(): number {
    return this.#jobs.activeCount;
  }

  /** Opens a workbook that was asked for from outside the page. */
  async hand(origin: WorkbookOrigin): Promise<void> {
    if (this.#listeners.size > 0) this.announce({ event: 'handed', origin });
    else await this.workspace.open(origin);
  }

  connect(client: Client): Connection {
    return {
      receive: (message) => {
        const call = parseCall(message);
        if (!call) return false;
        void replyTo(call.id, () => this.#handle(parseRequest(call), client)).then((reply) =>
          client.send(encode(reply)),
        );
        return true;
      },
      close: () => {
        this.#listeners.delete(client);
        if (this.#listeners.size === 0) this.workspace.noteUnattended();
      },
    };
  }

  announce(event: AppEvent, except?: Client): void {
    this.#options.onEvent?.(event);
    if (event.event === 'notice' && this.#listeners.size === 0) this.#unheardNotices.push(event.text);
    for (const client of this.#listeners) if (client !== except) client.send(JSON.stringify(event));
  }

  #handle<M extends Method>({ method, params }: Request<M>, client: Client): unknown {
    const handlers: Partial<Handlers> = {
      ...this.#handlers,
      ...this.#jobs.handlers,
      ...this.mining.handlers,
      ...sharingHandlers(this.workspace),
    };
    const handler = handlers[method];
    return handler ? handler(params, client) : this.workspace.workbook.request(method as Forwarded, params as never);
  }

  readonly #handlers: Omit<
    Handlers,
    keyof JobDesk['handlers'] | keyof MiningDesk['handlers'] | keyof SharingResults | Forwarded
  > = {
    'app.state': (_, client) => {
      this.#listeners.add(client);
      const { state, progress } = this.workspace;
      const sharing = state && this.workspace.sharing;
      return {
        workbook: state,
        progress,
        mining: this.mining.state,
        sharing: sharing?.state ?? null,
        people: sharing?.owner.people ?? [],
        notices: this.#unheardNotices.splice(0),
        isFirstStart: this.workspace.takeFirstStart(),
      };
    },
    'app.open': ({ origin }) => this.workspace.open(origin),
    'app.previewCsv': ({ path, csv }) => previewCsv(typedPath(path), csv),
    'app.save': (params) => this.workspace.save(params),
    'app.recent': () => this.workspace.recent(),
    'app.discardDraft': ({ path }) => this.workspace.discardDraft(path),
    'app.diagnostics': () => {
      const lines = describeDiagnostics(diagnose(this.#options.home, this.#options.inventory));
      const cpuReason = this.workspace.state?.cpuReason;
      const isNews = cpuReason && !lines.some((line) => line.endsWith(cpuReason));
      return {
        report: [...lines, ...(isNews ? ['', `The open workbook is on the CPU. ${cpuReason}`] : [])].join('\n'),
      };
    },
    'app.noteInput': () => void (this.#inputAt = performance.now()),

    'workbook.merge': (params) => this.workspace.merge(params),
    'workbook.edit': async (params, client) => {
      this.#inputAt = performance.now();
      const { workbook } = this.workspace;
      const result = await this.#governor.favour(this.workspace.edit(params));
      if (workbook === this.workspace.workbook) this.announce({ event: 'changed', workbook: result.state }, client);
      return new Encoded(result);
    },
    'workbook.cancel': () => this.workspace.cancel(),
    'sheet.view': async (params) => new Encoded(await this.workspace.workbook.request('sheet.view', params)),

    'devices.inventory': () => this.#options.inventory(),
    'desktop.choosePath': async (params, client) => ({ path: await desktopOf(client).choosePath(params) }),
    'desktop.setTheme': ({ theme }, client) => desktopOf(client).setTheme(theme),
  };
}

function desktopOf(client: Client): Desktop {
  if (!client.desktop) throw new Refusal('Only the desktop window can do this.');
  return client.desktop;
}
