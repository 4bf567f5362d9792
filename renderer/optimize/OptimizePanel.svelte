<!-- Beside the grid: the sheet's model, and then what came of solving it. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import Button from '../controls/Button.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import ModelPane from './ModelPane.svelte';
  import Outcome from './Outcome.svelte';

  let { shell }: { shell: Shell } = $props();
  const { session, sheet: grid, optimizer } = $derived(shell);
  const { models, attempt, job } = $derived(optimizer);
  const revision = $derived(session.workbook && `${session.workbook.file} ${session.workbook.revision}`);
  let panel: HTMLElement;

  $effect(() => {
    if (revision !== null && grid.restored) models.refresh().catch(session.notices.report);
  });
  $effect(() => {
    grid.modelFields = models.fields;
  });
  // Solve is gone once it has been pressed, and the keyboard would be left nowhere.
  $effect(() => {
    if (attempt && document.activeElement === document.body) panel.focus();
  });
  onDestroy(() => (grid.modelFields = {}));

  function onkeydown({ key, target }: KeyboardEvent) {
    if (key === 'Escape' && panel.contains(target as Node)) grid.editor.focusGrid();
  }
</script>

<svelte:window {onkeydown} />

<aside bind:this={panel} id="optimise" class="side" aria-label="Optimise" tabindex="-1">
  <header>
    <h2>Optimise</h2>
    <p>{models.sheetName}</p>
    <Button icon="close" aria-label="Close the panel" title="Close" onclick={() => optimizer.close()} />
  </header>
  {#if attempt && job}
    {#key attempt}<Outcome {shell} {attempt} {job} />{/key}
  {:else if models.all}
    <ModelPane {shell} />
  {/if}
</aside>

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    width: min(384px, 50%);
    border: solid var(--border);
    border-width: 1px 0 0 1px;
    outline: none;
  }
  header {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 8px 8px 0 16px;
  }
  h2 {
    margin: 0;
    font-size: 15px;
    font-weight: 620;
  }
  p {
    flex: 1;
    margin: 0;
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  aside :global(.form-body) {
    padding: 10px 16px 16px;
  }
  aside :global(.form-footer) {
    padding-inline: 16px;
    border-width: 1px 0 0;
  }
  aside :global(fieldset) {
    min-width: 0;
    margin: 0;
  }
</style>
