import { onDestroy, untrack } from 'svelte';
import { messageOf } from '../../electron/api/refusal.ts';

/**
 * The answer to a question, asked again whenever `key` changes. The last answer stays until the next has come, so that
 * nothing flickers, and one question is out at a time, so that slow ones do not pile up. It must be made while a
 * component is being set up.
 */
export class Answer<T> {
  value = $state.raw<T>();
  problem = $state<string>();
  isPending = $state(false);
  /** The key that has still to be asked about. */
  #due: string | undefined;

  constructor(key: () => unknown, ask: () => Promise<T>) {
    const question = $derived(JSON.stringify([key()]));
    $effect(() => {
      this.#due = question;
      untrack(() => this.isPending || void this.#catchUp(ask));
    });
    onDestroy(() => (this.#due = undefined));
  }

  async #catchUp(ask: () => Promise<T>): Promise<void> {
    this.isPending = true;
    while (this.#due !== undefined) {
      this.#due = undefined;
      try {
        this.value = await ask();
        this.problem = undefined;
      } catch (error) {
        this.value = undefined;
        this.problem = messageOf(error);
      }
    }
    this.isPending = false;
  }
}
