<script lang="ts">
  import { goToOrDefine } from './data/names.ts';
  import { formatAddress } from './model/references.ts';
  import type { SheetModel } from './model/sheet-model.svelte.ts';

  let { model }: { model: SheetModel } = $props();
  let typed = $state<string>();
  let input: HTMLInputElement;

  $effect(() => {
    model.nameBox = input;
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Enter') goToOrDefine(model, input.value);
    model.editor.focusGrid();
  }
</script>

<input
  bind:this={input}
  bind:value={() => typed ?? formatAddress({ area: model.cursor.area }), (text) => (typed = text)}
  aria-label="Name box"
  title="Go to a cell, a range or a name, or name the selection (Ctrl+G)"
  spellcheck="false"
  autocomplete="off"
  onfocus={() => {
    model.editor.commit();
    input.focus();
    // Held still from here on, so that a move that is still on its way cannot undo the selection of the text.
    typed = input.value;
    input.select();
  }}
  onblur={() => (typed = undefined)}
  {onkeydown}
/>

<style>
  input {
    width: 152px;
    padding: 0 12px;
    border: 0;
    border-right: 1px solid var(--border);
    background: none;
    font-weight: 520;
    text-overflow: ellipsis;
  }
  input:focus {
    outline-width: 1px;
    outline-offset: -1px;
  }
</style>
