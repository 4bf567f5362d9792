import type { NewJob } from '../../electron/api/jobs.ts';
import type { Session } from '../session/session.svelte.ts';
import { ChosenFile } from './chosen-file.svelte.ts';
import { SettingsForm } from './settings-form.svelte.ts';

/** An empty choice is told from the file. */
const AS_FOUND = { format: '', problem: '', sense: '', decimalMark: '' };

/** The job that the Solvers view is putting together. It outlasts a visit to another view. */
export class Draft {
  readonly model: ChosenFile;
  readonly starts: ChosenFile;
  readonly form = new SettingsForm();
  reading = $state({ ...AS_FOUND });

  constructor(session: Session) {
    this.model = new ChosenFile(session, () => this.#forgetLastFile(session));
    this.starts = new ChosenFile(session);
  }

  /** What was said of one file must not be taken to hold for the next. */
  #forgetLastFile(session: Session): void {
    session.request('jobs.cancelPreview', {}).catch(session.notices.report);
    this.reading = { ...AS_FOUND };
    this.starts.clear();
  }

  /** Undefined until there is a file. Settings that are not valid are left out, so that the file can still be read. */
  get request(): NewJob | undefined {
    const { model, starts, form } = this;
    if (model.path === undefined) return undefined;
    return {
      kind: 'ising',
      path: model.path,
      reading: Object.fromEntries(Object.entries(this.reading).filter(([, choice]) => choice !== '')),
      settings: form.isValid ? { ...form.settings, startFile: starts.path } : {},
      compute: form.compute,
      timeLimit: form.isValid ? form.timeLimit : undefined,
    };
  }
}
