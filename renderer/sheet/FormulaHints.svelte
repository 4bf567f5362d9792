<!-- Floats by the field that a formula is typed in: the signature of the call at the caret, and the names on offer. -->
<script lang="ts">
  import { innerHeight, innerWidth } from 'svelte/reactivity/window';
  import { parameterAt } from '../../electron/api/functions/signature.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import { HINTS_ID, SIGNATURE_ID, suggestionId } from './model/hints.svelte.ts';
  import type { SheetModel } from './model/sheet-model.svelte.ts';

  const [WIDTH, HEIGHT, GAP] = [340, 300, 6];

  let { model }: { model: SheetModel } = $props();
  const { cursor, editor, hints, session } = $derived(model);
  const { call, suggestions, chosen } = $derived(hints);

  const asking = $derived(editor.entry?.text.startsWith('=') ? (editor.entry.home ?? cursor.sheet.id) : undefined);
  const names = new Answer(
    () => asking,
    async () => (asking === undefined ? [] : session.request('sheet.names', { sheet: asking })),
  );
  $effect(() => {
    hints.names = names.value ?? [];
  });

  let box = $state.raw<DOMRect>();
  $effect(() => {
    // The field moves with the grid, and has its new size only after the text is in it.
    const field = (call ?? suggestions[0]) && cursor.layout.size.width > 0 ? hints.caret?.field : undefined;
    box = field?.getBoundingClientRect();
  });

  const keepInView = (option: Element) => option.scrollIntoView({ block: 'nearest' });
  const follow = (event: Event) => hints.follow(event);
</script>

<svelte:document oninput={follow} onselectionchangecapture={follow} />

{#if box}
  {const above = $derived(box.bottom + HEIGHT > (innerHeight.current ?? 0))}
  <div
    class={['hints', { above }]}
    style:left="{Math.max(GAP, Math.min(box.left - 2, (innerWidth.current ?? 0) - WIDTH - GAP))}px"
    style:top="{above ? box.top - GAP : box.bottom + GAP}px"
  >
    {#if call}
      {const current = $derived(parameterAt(call.help, call.argument))}
      <p id={SIGNATURE_ID} class="panel signature">
        {call.help.name}({#each call.help.parameters as { name, optional, repeats }, index (index)}{index > 0
            ? ', '
            : ''}<span class={{ current: index === current }} aria-live={index === current ? 'polite' : undefined}>
            {optional ? `[${name}]` : name}{repeats ? '…' : ''}
          </span>{/each})
      </p>
    {/if}
    {#if suggestions.length > 0}
      <div class="panel" style:width="{WIDTH}px">
        <div id={HINTS_ID} role="listbox" aria-label="Functions and names">
          {#each suggestions as suggestion, index (index)}
            <div
              id={suggestionId(index)}
              role="option"
              tabindex="-1"
              aria-selected={index === chosen}
              aria-describedby={index === chosen ? 'suggestion-summary' : undefined}
              onpointerdown={() => hints.accept(suggestion)}
              {@attach index === chosen && keepInView}
            >
              <i aria-hidden="true">{suggestion.isFunction ? 'fx' : '='}</i>{suggestion.name}
            </div>
          {/each}
        </div>
        <p id="suggestion-summary" class="summary">{suggestions[chosen]?.summary}</p>
      </div>
    {/if}
  </div>
{/if}

<style>
  .hints {
    position: fixed;
    z-index: 4;
    display: flex;
    flex-direction: column;
    align-items: flex-start;
    gap: 4px;
    pointer-events: none;
  }
  .above {
    flex-direction: column-reverse;
    translate: 0 -100%;
  }
  .panel {
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  p {
    margin: 0;
    padding: 5px 10px;
    color: var(--muted);
    font-size: 12px;
  }
  .current {
    color: var(--accent);
    font-weight: 620;
  }
  .summary {
    max-height: 62px;
    overflow: hidden;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
  [role='listbox'] {
    max-height: 208px;
    padding: 4px;
    overflow-y: auto;
    pointer-events: auto;
    scroll-padding: 4px;
  }
  [role='option'] {
    overflow: hidden;
    border-radius: 5px;
    height: 25px;
    line-height: 25px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [role='option']:hover {
    background: var(--hover);
  }
  [role='option'][aria-selected='true'] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  i {
    display: inline-block;
    width: 26px;
    color: var(--muted);
    font-size: 11px;
    text-align: center;
  }
</style>
