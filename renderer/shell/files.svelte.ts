import type { PathPurpose, Result } from '../../electron/api/contract.ts';
import { isCsvPath, type CsvChoices } from '../../electron/api/csv.ts';
import { messageOf } from '../../electron/api/refusal.ts';
import type { WorkbookOrigin } from '../../electron/api/workbook.ts';
import { count } from '../controls/quantities.ts';
import type { Session } from '../session/session.svelte.ts';
import { isDesktop } from '../session/transport.ts';

export interface PathQuestion {
  readonly kind: 'path';
  readonly purpose: PathPurpose;
  readonly suggestion: string;
  /** Why the last answer would not do. */
  readonly problem?: string;
  answer(path: string | null): void;
}

export interface ReplaceQuestion {
  readonly kind: 'replace';
  readonly path: string;
  answer(replace: boolean): void;
}

export interface CsvQuestion {
  readonly kind: 'csv';
  readonly path: string;
  answer(choices: CsvChoices | null): void;
}

export interface JoinQuestion {
  readonly kind: 'join';
  readonly link: string;
  /** Why that link would not do. */
  readonly problem?: string;
  answer(link: string | null): void;
}

type Question = JoinQuestion | PathQuestion | ReplaceQuestion | CsvQuestion;
type Writer = (path: string, replace: boolean) => Promise<Result<'app.save'>>;

const WRITTEN = { saveAs: 'Saved', saveCopy: 'Saved a copy', export: 'Exported' };

/** Opening and saving, with the questions that they ask. */
export class Files {
  dialog = $state.raw<Question | { readonly kind: 'about' | 'diagnostics' | 'recent' | 'share' }>();
  #openings = $state(0);
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** While this holds, the workbook on the screen is on its way out, and keys meant for the next must not reach it. */
  get opening(): boolean {
    return this.#openings > 0;
  }

  /** Unless it `asks`, a .csv is read as it appears to be written. */
  open(origin: WorkbookOrigin, manner?: { asks: boolean }): void {
    this.#open(origin, manner).catch(this.#session.notices.report);
  }

  browse(): void {
    this.#withPath('open', this.#folder, (path) => this.#open({ kind: 'file', path }));
  }

  /** A link that is refused comes back to be corrected. */
  async join(suggestion = '', problem?: string): Promise<void> {
    const link = await this.#ask<string | null>((answer) => ({ kind: 'join', link: suggestion, problem, answer }));
    if (link !== null)
      await this.#open({ kind: 'link', link }).catch((error: unknown) => this.join(link, messageOf(error)));
  }

  save(): void {
    if (this.#session.workbook?.draft) this.saveTo('workbook');
    else this.#session.notices.show({ text: 'Every edit is saved as you make it.', tone: 'info' });
  }

  saveTo(as: 'workbook' | 'copy'): void {
    const { request, workbook } = this.#session;
    const name = (workbook?.title ?? 'Workbook').replace(/\.(warp|xlsx|csv|tsv)$/i, '');
    const suggestion = `${this.#folder}${name}${as === 'copy' ? ' copy' : ''}.warp`;

    this.#write(as === 'copy' ? 'saveCopy' : 'saveAs', suggestion, (path, replace) =>
      request('app.save', { path, as, replace }),
    );
  }

  merge(showConflicts: () => void): void {
    const { request, notices } = this.#session;
    this.#withPath('merge', this.#folder, async (path) => {
      const { changed, conflicts } = await request('workbook.merge', { path });
      const outcome = conflicts > 0 ? `Merged, with ${count(conflicts, 'conflict')} to settle.` : 'Merged.';
      notices.show({
        text: changed ? `${outcome} A checkpoint has the workbook as it was.` : 'That copy has no new edits.',
        tone: 'info',
        action: conflicts > 0 ? { label: 'Show', run: showConflicts } : undefined,
      });
    });
  }

  /** Asks for a file that a job is to read. */
  choose(use: (path: string) => void): void {
    this.#withPath('problem', '', use);
  }

  export(name: string, write: Writer): void {
    this.#write('export', this.#folder + name, write);
  }

  #write(purpose: keyof typeof WRITTEN, suggestion: string, write: Writer): void {
    this.#withPath(purpose, suggestion, async (chosen) => {
      // A native dialog has already asked about replacing.
      const { outcome, path } = await write(chosen, isDesktop);
      if (outcome === 'exists') {
        if (!(await this.#ask<boolean>((answer) => ({ kind: 'replace', path, answer })))) return;
        await write(path, true);
      }
      this.#session.notices.show({ text: `${WRITTEN[purpose]} as ${path}`, tone: 'info' });
    });
  }

  async #open(origin: WorkbookOrigin, { asks } = { asks: true }): Promise<void> {
    if (asks && origin.kind === 'file' && isCsvPath(origin.path)) {
      const { path } = origin;
      const csv = await this.#ask<CsvChoices | null>((answer) => ({ kind: 'csv', path, answer }));
      if (!csv) return;
      origin = { ...origin, csv };
    }
    this.#openings++;
    await this.#session.request('app.open', { origin }).finally(() => this.#openings--);
  }

  /** Where the open workbook is, with its trailing separator. A draft is nowhere yet. */
  get #folder(): string {
    const { workbook } = this.#session;
    return !workbook || workbook.draft ? '' : workbook.path.replace(/[^/\\]*$/, '');
  }

  #withPath(purpose: PathPurpose, suggestion: string, use: (path: string) => unknown): void {
    const native = async () => {
      const { path } = await this.#session.request('desktop.choosePath', { purpose, suggestion });
      if (path !== null) await use(path);
    };
    // A typed path that is refused comes back to be corrected.
    const typed = async (suggestion: string, problem?: string): Promise<void> => {
      const path = await this.#ask<string | null>((answer) => ({ kind: 'path', purpose, suggestion, problem, answer }));
      if (path === null) return;
      try {
        await use(path);
      } catch (error) {
        await typed(path, messageOf(error));
      }
    };
    (isDesktop ? native() : typed(suggestion)).catch(this.#session.notices.report);
  }

  #ask<T>(question: (answer: (value: T) => void) => Question): Promise<T> {
    return new Promise((resolve) => {
      this.dialog = question((value) => {
        this.dialog = undefined;
        resolve(value);
      });
    });
  }
}
