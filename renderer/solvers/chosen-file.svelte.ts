import type { Session } from '../session/session.svelte.ts';
import { upload } from '../session/upload.ts';

/** A file for the solver, chosen by its path or handed to the page. */
export class ChosenFile {
  name = $state<string>();
  /** Where the app finds it. Undefined while it is on its way there. */
  path = $state<string>();
  sentFraction = $state(0);
  /** Counts choices, since a file may have changed when it is chosen again. */
  edition = $state(0);
  readonly #session: Session;
  readonly #onChange: (() => void) | undefined;
  #sending = new AbortController();

  constructor(session: Session, onChange?: () => void) {
    this.#session = session;
    this.#onChange = onChange;
  }

  usePath(path: string): void {
    this.#become(path.replace(/^.*[/\\](?=.)/, ''), path);
  }

  useFile(file: File): void {
    this.#become(file.name);
    const { signal } = this.#sending;
    upload(this.#session, file, { signal, onProgress: (fraction) => (this.sentFraction = fraction) }).then(
      (path) => signal.aborted || (this.path = path),
      (error: unknown) => {
        if (signal.aborted) return;
        this.clear();
        this.#session.notices.report(error);
      },
    );
  }

  clear(): void {
    this.#become();
  }

  #become(name?: string, path?: string): void {
    this.#sending.abort();
    this.#sending = new AbortController();
    this.name = name;
    this.path = path;
    this.sentFraction = 0;
    this.edition++;
    this.#onChange?.();
  }
}
