import type { NewJob } from '../../electron/api/jobs.ts';
import { computeOf } from '../devices/device-choices.ts';
import type { Session } from '../session/session.svelte.ts';
import { ChosenFile } from './chosen-file.svelte.ts';
import { CoveringForm } from './covering-form.svelte.ts';
import { IsingForm } from './ising-form.svelte.ts';
import type { JobForm } from './job-form.svelte.ts';

/** An empty choice is told from the file. */
const AS_FOUND = { format: '', problem: '', sense: '', decimalMark: '' };

export interface Draft {
  readonly form: JobForm;
  /** What the search starts from. */
  readonly starts: ChosenFile;
  /** Changes with the file that is read, so that what was learnt of the last one is not shown. */
  readonly edition: number;
  /** Undefined until there is a problem. Settings that are not valid are left out, so that it can still be looked at. */
  readonly request: NewJob | undefined;
}

const choicesIn = (form: JobForm, more = {}): Pick<NewJob, 'settings' | 'compute' | 'timeLimit'> => ({
  settings: form.isValid ? { ...form.settings, ...more } : {},
  compute: form.queueProblem === undefined ? form.compute : computeOf('auto'),
  timeLimit: form.isValid ? form.timeLimit : undefined,
});

class IsingDraft implements Draft {
  readonly model: ChosenFile;
  readonly starts: ChosenFile;
  readonly form = new IsingForm();
  reading = $state({ ...AS_FOUND });
  /** The row of the first line, if the model came from a range of the sheet. */
  topRow = $state<number>();

  constructor(session: Session) {
    this.model = new ChosenFile(session, () => this.#forgetLastFile(session));
    this.starts = new ChosenFile(session);
  }

  /** What was said of one file must not be taken to hold for the next. */
  #forgetLastFile(session: Session): void {
    session.request('jobs.cancelPreview', {}).catch(session.notices.report);
    this.reading = { ...AS_FOUND };
    this.topRow = undefined;
    this.starts.clear();
  }

  /** A sentence of the reader's, with the rows of the sheet for the lines of a range. */
  inRows(sentence: string): string {
    const { topRow } = this;
    if (topRow === undefined) return sentence;
    return sentence.replace(/\b([Ll])ine (\d(?:,?\d)*)/g, (_, initial: string, line: string) => {
      return `${initial === 'L' ? 'Row' : 'row'} ${topRow + Number(line.replaceAll(',', ''))}`;
    });
  }

  get edition(): number {
    return this.model.edition;
  }

  get request(): NewJob | undefined {
    const { model, starts, form } = this;
    if (model.path === undefined) return undefined;
    const reading = Object.fromEntries(Object.entries(this.reading).filter(([, choice]) => choice !== ''));
    return { kind: 'ising', path: model.path, reading, ...choicesIn(form, { startFile: starts.path }) };
  }
}

class CoveringDraft implements Draft {
  readonly starts: ChosenFile;
  readonly form = new CoveringForm();

  constructor(session: Session) {
    this.starts = new ChosenFile(session);
  }

  get edition(): number {
    return this.starts.edition;
  }

  get request(): NewJob | undefined {
    const { search } = this.form;
    return search && { ...search, path: this.starts.path, ...choicesIn(this.form) };
  }
}

/** The jobs that the Solvers view is putting together, one of each kind. They outlast a visit to another view. */
export class Drafts {
  kind = $state<'ising' | 'covering'>('ising');
  readonly ising: IsingDraft;
  readonly covering: CoveringDraft;

  constructor(session: Session) {
    this.ising = new IsingDraft(session);
    this.covering = new CoveringDraft(session);
  }
}
