import { untrack } from 'svelte';
import { messageOf } from '../../electron/api/refusal.ts';

/**
 * The answer to a question, asked again whenever `key` changes. The last answer stays until the next has come, so that
 * nothing flickers. It must be made while a component is being set up.
 */
export class Answer<T> {
  value = $state.raw<T>();
  problem = $state<string>();
  isPending = $state(false);
  #asked = 0;
  #heard = 0;

  /** An undefined key asks nothing. */
  constructor(key: () => unknown, ask: () => Promise<T>) {
    const question = $derived(JSON.stringify(key()) as string | undefined);
    $effect(() => {
      const turn = ++this.#asked;
      if (question === undefined) {
        this.#hear(turn);
        return;
      }
      this.isPending = true;
      untrack(ask).then(
        (value) => this.#hear(turn, value),
        (error: unknown) => this.#hear(turn, undefined, messageOf(error)),
      );
    });
  }

  #hear(turn: number, value?: T, problem?: string): void {
    if (turn < this.#heard) return;
    this.#heard = turn;
    this.value = value;
    this.problem = problem;
    this.isPending = turn < this.#asked;
  }
}
