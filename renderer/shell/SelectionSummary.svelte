<script lang="ts">
  import { cellCount, height, width } from '../../electron/api/grid.ts';
  import { count } from '../controls/quantities.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';
  import StatusItem from './StatusItem.svelte';

  let { model }: { model: SheetModel } = $props();
  const { cursor, session } = $derived(model);
  const { area } = $derived(cursor);
  const isRange = $derived(cellCount(area) > 1);

  const summary = new Answer(
    () => isRange && [session.workbook?.id, session.workbook?.revision, cursor.sheet.id, area],
    async () => (isRange ? session.request('sheet.summary', { sheet: cursor.sheet.id, area }) : null),
  );
  const figures = $derived(isRange && summary.value?.count ? summary.value : undefined);
</script>

<span role="status" aria-label="Selection" aria-busy={summary.isPending}>
  {#if figures?.sum !== undefined}
    <StatusItem>Sum <b>{figures.sum}</b></StatusItem>
    <StatusItem>Average <b>{figures.average}</b></StatusItem>
  {/if}
  {#if figures}<StatusItem>Count <b>{figures.count.toLocaleString()}</b></StatusItem>{/if}
</span>
{#if isRange}<StatusItem>{count(height(area), 'row')} × {count(width(area), 'column')}</StatusItem>{/if}

<style>
  span {
    display: flex;
    font-variant-numeric: tabular-nums;
  }
  [aria-busy='true'] {
    opacity: 0.35;
    transition: opacity 0.1s 0.15s;
  }
  b {
    color: var(--text);
    font-weight: 550;
  }
</style>
