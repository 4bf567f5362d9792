<script lang="ts">
  import FormulaField from './FormulaField.svelte';
  import { handleKey } from './keyboard.ts';
  import type { SheetModel } from './model/sheet-model.svelte.ts';
  import NameBox from './NameBox.svelte';

  let { model }: { model: SheetModel } = $props();
  const { cells, editor, session } = $derived(model);

  // The last cell's content bridges the moment until this one's arrives, but not a whole recalculation.
  const detail = $derived(session.progress ? cells.detail : cells.lastDetail);
</script>

<div class="bar">
  <NameBox {model} />
  <span class="symbol" aria-hidden="true">fx</span>
  <div class="slot">
    <div class="formula">
      <FormulaField
        aria-label="Formula bar"
        {...model.hints.attributes}
        text={editor.entry?.text ?? detail?.input ?? ''}
        colored={editor.entry !== undefined}
        ontext={(text: string) => editor.type(text)}
        onfocus={() => editor.open()}
        onkeydown={(event: KeyboardEvent) => handleKey(model, event)}
      />
    </div>
  </div>
  {#if detail?.external}
    <span class="external" role="note">Saved value from another workbook or a pivot table</span>
  {/if}
</div>

<style>
  .bar {
    display: flex;
    height: 33px;
    border-block: 1px solid var(--border);
    background: var(--surface);
  }
  .symbol {
    align-self: center;
    padding: 0 4px 0 12px;
    color: var(--muted);
    font-style: italic;
  }
  .external {
    align-self: center;
    padding: 0 12px;
    color: var(--muted);
    white-space: nowrap;
  }
  .slot {
    position: relative;
    flex: 1;
  }
  .formula {
    --field-padding: 6px 8px;
    position: absolute;
    inset: 0 0 auto;
    z-index: 3;
    max-height: 31px;
    overflow: hidden;
    background: var(--surface);
  }
  /* A long formula unfolds over the grid while it is being edited. */
  .formula:focus-within {
    max-height: 40vh;
    overflow-y: auto;
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
