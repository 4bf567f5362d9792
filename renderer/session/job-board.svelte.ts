import { isActive, type Job, type Started } from '../../electron/api/jobs.ts';
import { count, figure } from '../controls/quantities.ts';
import type { Notice } from './notices.svelte.ts';
import type { Session } from './session.svelte.ts';

/** Jobs may be anyone's, such as a command's in a terminal, so they are asked after and not announced. */
const POLL_MS = { live: 250, idle: 1500 };

/** The jobs of this home, and the one that the Solvers and Checkpoints views show. */
export class JobBoard {
  /** Undefined until first heard. */
  jobs = $state.raw<readonly Job[]>();
  #chosenId = $state<string>();
  readonly selected = $derived(this.jobs?.find(({ id }) => id === this.#chosenId) ?? this.jobs?.[0]);
  readonly isBusy = $derived(this.jobs?.some(({ state }) => isActive(state)) ?? false);

  readonly #session: Session;
  readonly #view: { isShown(): boolean; show(): void };
  #offer: { readonly ids: string; readonly notice: Notice } | undefined;
  #isAnswering = false;
  #asked = 0;
  #heard = 0;

  constructor(session: Session, view: { isShown(): boolean; show(): void }) {
    this.#session = session;
    this.#view = view;
  }

  /** Keeps the list fresh for as long as the calling component lives. With nothing to watch, it asks nothing. */
  follow(): void {
    $effect(() => {
      if (this.#session.connection !== 'online') return;
      const [isShown, { isBusy }] = [this.#view.isShown(), this];
      const following = new AbortController();
      const poll = async (): Promise<void> => {
        if (following.signal.aborted) return;
        await this.refresh();
        if (isShown || isBusy) setTimeout(() => void poll(), isShown && isBusy ? POLL_MS.live : POLL_MS.idle);
      };
      void poll();
      return () => following.abort();
    });
  }

  select(id: string): void {
    this.#chosenId = id;
  }

  async refresh(): Promise<void> {
    const turn = ++this.#asked;
    const jobs = await this.#session.request('jobs.list', {}).catch((error: unknown) => {
      if (this.#session.connection === 'online') this.#session.notices.report(error);
    });
    if (!jobs || turn < this.#heard) return;
    this.#heard = turn;
    if (!this.#view.isShown()) this.#tellOfEndings(jobs);
    this.jobs = jobs;
    this.#offerToResume(jobs.filter(({ state }) => state === 'interrupted'));
  }

  /** Sees a request through: reports a refusal, and selects the job that it starts. */
  async perform(request: Promise<Started | null>): Promise<void> {
    const { notices } = this.#session;
    const started = await request.catch(notices.report);
    await this.refresh();
    if (!started) return;
    this.select(started.id);
    for (const text of started.notes) notices.show({ text, tone: 'problem' });
  }

  #show(id: string): void {
    this.select(id);
    this.#view.show();
  }

  #tellOfEndings(jobs: readonly Job[]): void {
    for (const { id, title, state, best, error } of jobs) {
      if (!this.jobs?.some((before) => before.id === id && isActive(before.state))) continue;
      const action = { label: 'Show', run: () => this.#show(id) };
      const { notices } = this.#session;
      if (error !== null) notices.show({ text: `${title}: ${error}`, tone: 'problem', sticky: true, action });
      if (state === 'finished') notices.show({ text: `${title} finished at ${figure(best)}.`, tone: 'info', action });
    }
  }

  #offerToResume(jobs: readonly Job[]): void {
    const { notices } = this.#session;
    const ids = jobs.map(({ id }) => id).join();
    if (ids === this.#offer?.ids || this.#isAnswering) return;
    if (this.#offer) notices.dismiss(this.#offer.notice);
    this.#offer = undefined;
    const [first] = jobs;
    if (!first) return;

    const resumeAll = (): Promise<void> => {
      this.#show(first.id);
      return this.#answerOffer('jobs.resume', jobs);
    };
    const kept = first.best === null ? '' : ` Its best so far, ${figure(first.best)}, is kept.`;
    const notice: Notice = {
      text:
        jobs.length === 1
          ? `The job on ${first.title} was interrupted.${kept}`
          : `${count(jobs.length, 'job')} were interrupted. What they had found is kept.`,
      tone: 'info',
      sticky: true,
      action: { label: 'Resume', run: () => void resumeAll() },
      alternative: { label: 'Keep Paused', run: () => void this.#answerOffer('jobs.pause', jobs) },
    };
    this.#offer = { ids, notice };
    notices.show(notice);
  }

  /** One after another and oldest first, so that they queue as they did. */
  async #answerOffer(method: 'jobs.resume' | 'jobs.pause', jobs: readonly Job[]): Promise<void> {
    this.#isAnswering = true;
    for (const { id } of jobs.toReversed()) await this.perform(this.#session.request(method, { id }));
    this.#isAnswering = false;
    this.#offer = undefined;
    await this.refresh();
  }
}
