import { messageOf } from '../../electron/api/refusal.ts';

const LINGER_MS = { info: 4000, problem: 10_000 };

export interface Notice {
  readonly text: string;
  readonly tone: 'info' | 'problem';
  /** Stays until dismissed. */
  readonly sticky?: boolean;
  readonly action?: { readonly label: string; run(): void };
  readonly alternative?: Notice['action'];
}

/** Ends a piece of work whose failure the page already shows in another way. */
export class Handled extends Error {}

export function unlessHandled(error: unknown): void {
  if (!(error instanceof Handled)) throw error;
}

/** Sentences for the user that belong to no control. */
export class Notices {
  list = $state.raw<readonly Notice[]>([]);

  show(notice: Notice): void {
    this.list = [...this.list.filter((other) => other.text !== notice.text), notice];
    if (!notice.sticky) setTimeout(() => this.dismiss(notice), LINGER_MS[notice.tone]);
  }

  readonly report = (error: unknown): void => {
    if (!(error instanceof Handled)) this.show({ text: messageOf(error), tone: 'problem' });
  };

  dismiss(notice: Notice): void {
    this.list = this.list.filter((other) => other !== notice);
  }
}
