import type { Result } from '../../../electron/api/contract.ts';
import { callBefore, nameBefore, suggestionsFor, type Suggestion } from './completion.ts';
import type { Editor } from './editor.svelte.ts';

export const HINTS_ID = 'formula-hints';
export const SIGNATURE_ID = 'formula-signature';
export const suggestionId = (index: number): string => `suggestion-${index}`;

/** The names on offer and the signature that is shown while a formula is typed. */
export class Hints {
  names = $state.raw<Result<'sheet.names'>>([]);
  chosen = $state(0);
  /** The field with the caret, and what stands before that. */
  caret = $state.raw<{ readonly field: HTMLTextAreaElement; readonly before: string }>();
  /** Names are offered only where the last key typed left the caret. */
  #typedUpTo = $state<string>();
  readonly #editor: Editor;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  readonly #before = $derived.by(() => (this.#editor.entry && !this.#editor.entry.problem && this.caret?.before) || '');
  readonly call = $derived(callBefore(this.#before));
  readonly suggestions: readonly Suggestion[] = $derived(
    this.#typedUpTo === this.#before ? suggestionsFor(nameBefore(this.#before), this.names) : [],
  );

  /** What ties a field to the hints, for screen readers. */
  get attributes() {
    return {
      'aria-autocomplete': 'list' as const,
      ...(this.call && { 'aria-describedby': SIGNATURE_ID }),
      ...(this.suggestions.length > 0 && {
        'aria-controls': HINTS_ID,
        'aria-activedescendant': suggestionId(this.chosen),
      }),
    };
  }

  /** Takes every `input` and `selectionchange` of the page. */
  follow(event: Event): void {
    const field = document.activeElement;
    const isEntry = this.#editor.entry && field instanceof HTMLTextAreaElement;
    this.caret = isEntry ? { field, before: field.value.slice(0, field.selectionStart) } : undefined;
    if (event instanceof InputEvent) {
      this.#typedUpTo = event.isComposing ? undefined : this.caret?.before;
      this.chosen = 0;
    } else if (this.caret?.before !== this.#typedUpTo) {
      this.dismiss();
    }
  }

  move(by: 1 | -1): void {
    this.chosen = (this.chosen + by + this.suggestions.length) % this.suggestions.length;
  }

  accept({ name, isFunction } = this.suggestions[this.chosen]!): void {
    const typed = nameBefore(this.#before);
    const hasBracket = this.#editor.entry?.text[this.#before.length] === '(';
    this.dismiss();
    this.#editor.insert(isFunction && !hasBracket ? `${name}(` : name, typed.length);
  }

  dismiss(): void {
    this.#typedUpTo = undefined;
  }
}
