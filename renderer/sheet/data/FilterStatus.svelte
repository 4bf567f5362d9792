<script lang="ts">
  import { height } from '../../../electron/api/grid.ts';
  import { count } from '../../controls/quantities.ts';
  import StatusItem from '../../shell/StatusItem.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';

  let { model }: { model: SheetModel } = $props();
  /** That of the active cell if it is at work, or else any that is. */
  const filter = $derived(
    [model.lists.filter, ...(model.cursor.sheet.filters ?? [])].find(
      (each) => each && each.filtering.length + each.hiddenRows > 0,
    ),
  );
</script>

<span role="status" aria-label="Filter">
  {#if filter}
    {const rows = $derived(height(filter.area) - 1)}
    <StatusItem icon="filter">{(rows - filter.hiddenRows).toLocaleString('en')} of {count(rows, 'row')}</StatusItem>
  {/if}
</span>
