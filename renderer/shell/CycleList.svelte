<script lang="ts">
  import type { SheetArea, WorkbookState } from '../../electron/api/workbook.ts';
  import { addressAmong } from '../sheet/model/references.ts';
  import { areaAt } from '../sheet/model/selection.ts';

  let { workbook, onchoose }: { workbook: WorkbookState; onchoose: (cell: SheetArea) => void } = $props();
</script>

<p>Each of these cells reads the next, and the last reads the first.</p>
{#each workbook.cycles as { cells, length }, index (index)}
  <div>
    {#each cells as cell, step (step)}
      {#if step > 0}<span aria-hidden="true">›</span>{/if}
      {const place = $derived({ sheet: cell.sheet, area: areaAt(cell) })}
      <button onclick={() => onchoose(place)}>{addressAmong(workbook.sheets, place)}</button>
    {/each}
    {#if length > cells.length}<span>and {(length - cells.length).toLocaleString('en')} more</span>{/if}
  </div>
{/each}

<style>
  p {
    margin: 0;
    color: var(--muted);
  }
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 5px;
    margin-top: 10px;
    color: var(--muted);
  }
  button {
    padding: 2px 8px;
    border-radius: 5px;
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 550;
    cursor: pointer;
  }
</style>
