<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_SORT_KEYS, type List } from '../../../electron/api/data.ts';
  import { areaName, columnName, width } from '../../../electron/api/grid.ts';
  import Button from '../../controls/Button.svelte';
  import Check from '../../controls/Check.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import Select from '../../controls/Select.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';

  const ORDERS = { up: 'Ascending (A to Z, 1 to 9)', down: 'Descending (Z to A, 9 to 1)' };

  let { model, sheet, list, onclose }: { model: SheetModel; sheet: string; list: List; onclose: () => void } = $props();
  const { area, titles } = untrack(() => list);
  const level = (column: number) => ({ column: String(column), order: 'up' });

  let hasHeader = $state(untrack(() => list.hasHeader));
  const levels = $state([level(untrack(() => model.cursor.selection.active.column))]);
  const columns = $derived(
    Object.fromEntries(
      titles.map((title, i) => [area.left + i, (hasHeader && title) || `Column ${columnName(area.left + i)}`]),
    ),
  );

  function addLevel() {
    const unused = Object.keys(columns).find((column) => levels.every((each) => each.column !== column));
    levels.push(level(Number(unused)));
  }

  function close(submitted: boolean) {
    const keys = levels.map(({ column, order }) => ({ column: Number(column), descending: order === 'down' }));
    const command = { type: 'sort', sheet, area, hasHeader, keys } as const;
    if (submitted) model.lists.send(() => command);
    onclose();
  }
</script>

<Dialog title="Sort {areaName(area)}" onclose={close}>
  <div class="levels">
    {#each levels as each, index (each)}
      {const name = $derived(index === 0 ? 'Sort by' : 'Then by')}
      <span>{name}</span>
      <Select aria-label="Key {index + 1}" choices={columns} bind:value={each.column} />
      <Select aria-label="Order of key {index + 1}" choices={ORDERS} bind:value={each.order} />
      <Button
        icon="close"
        aria-label="Remove key {index + 1}"
        disabled={levels.length === 1}
        onclick={() => levels.splice(index, 1)}
      />
    {/each}
  </div>
  <div class="options">
    <Button icon="plus" disabled={levels.length >= Math.min(width(area), MAX_SORT_KEYS)} onclick={addLevel}>
      Add a key
    </Button>
    <Check label="The first row is a header" bind:checked={hasHeader} />
  </div>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit">Sort</Button>
  {/snippet}
</Dialog>

<style>
  .levels {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) 212px auto;
    align-items: center;
    gap: 8px;
    max-height: 40vh;
    overflow-y: auto;
  }
  span {
    color: var(--muted);
  }
  .options {
    display: flex;
    justify-content: space-between;
    margin-top: 12px;
  }
</style>
