<!-- It lies above the grid and not over it, so that it never hides a match. -->
<script lang="ts">
  import { MAX_QUERY_LENGTH, MAX_TEXT_LENGTH } from '../../electron/api/workbook.ts';
  import Button from '../controls/Button.svelte';
  import Select from '../controls/Select.svelte';
  import type { SheetModel } from './model/sheet-model.svelte.ts';

  let { model }: { model: SheetModel } = $props();
  const { search, session } = $derived(model);
  const { query, outcome } = $derived(search);
  const replacing = $derived(search.shown === 'replace');
  const disabled = $derived(query.text === '');

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const inField = event.target instanceof HTMLInputElement;
    if (event.key === 'Escape' && session.progress) session.cancel();
    else if (event.key === 'Escape') search.close();
    else if (event.altKey && event.code === 'KeyA' && replacing) search.replaceAll();
    else if (event.key !== 'Enter' || !inField) return;
    else if (event.target.name === 'replacement') search.replace();
    else search.find(event.shiftKey);
    event.preventDefault();
  }
</script>

<search aria-label="Find and replace" onkeydowncapture={onkeydown}>
  <div class="fields">
    <input
      bind:this={search.field}
      bind:value={query.text}
      class="box"
      aria-label="Find"
      placeholder="Find"
      title="* stands for any text and ? for any character. Put ~ before one to find it."
      maxlength={MAX_QUERY_LENGTH}
      spellcheck="false"
      oninput={() => (search.outcome = undefined)}
    />
    {#if replacing}
      <input
        bind:value={search.replacement}
        class="box"
        name="replacement"
        aria-label="Replace with"
        placeholder="Replace with"
        maxlength={MAX_TEXT_LENGTH}
        spellcheck="false"
      />
    {/if}
  </div>
  <Button
    icon="chevronUp"
    aria-label="Find previous"
    title="Previous (Shift+Enter)"
    {disabled}
    onclick={() => search.find(true)}
  />
  <Button
    icon="chevronDown"
    aria-label="Find next"
    title="Next (Enter)"
    {disabled}
    onclick={() => search.find(false)}
  />
  {#if replacing}
    <Button look="outlined" {disabled} onclick={() => search.replace()}>Replace</Button>
    <Button look="outlined" title="Alt+A" {disabled} onclick={() => search.replaceAll()}>Replace All</Button>
  {:else}
    <Select aria-label="Look in" choices={{ formulas: 'Formulas', values: 'Values' }} bind:value={query.within} />
  {/if}
  <Select aria-label="Within" choices={{ sheet: 'Sheet', workbook: 'Workbook' }} bind:value={query.scope} />
  <label><input type="checkbox" bind:checked={query.matchCase} />Match case</label>
  <label><input type="checkbox" bind:checked={query.wholeCell} />Whole cell</label>
  <p role="status" class={{ failed: outcome?.failed }} title={outcome?.text}>{outcome?.text}</p>
  <Button icon="close" aria-label="Close" title="Close (Escape)" onclick={() => search.close()} />
</search>

<style>
  search {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    padding: 5px 8px;
    border-bottom: 1px solid var(--border);
  }
  .fields {
    display: flex;
    gap: 6px;
  }
  .fields input {
    width: 180px;
  }
  label {
    display: flex;
    align-items: center;
    gap: 3px;
    white-space: nowrap;
    accent-color: var(--accent);
  }
  p {
    flex: 1 0 120px;
    min-width: 0;
    margin: 0 6px;
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .failed {
    color: var(--danger);
    white-space: normal;
  }
</style>
