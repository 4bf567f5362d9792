<script lang="ts">
  import type { Cycle, SheetArea, WorkbookState } from '../../electron/api/workbook.ts';
  import { formatAddress } from '../sheet/model/references.ts';
  import { areaAt } from '../sheet/model/selection.ts';

  let { workbook, onchoose }: { workbook: WorkbookState; onchoose: (cell: SheetArea) => void } = $props();

  function nameOf(cell: Cycle['cells'][number]): string {
    const { sheets } = workbook;
    const sheetName = sheets.length > 1 ? sheets.find(({ id }) => id === cell.sheet)?.name : undefined;
    return formatAddress({ sheetName, area: areaAt(cell) });
  }
</script>

<p>Each of these cells reads the next, and the last reads the first.</p>
{#each workbook.cycles as { cells, length }, index (index)}
  <div>
    {#each cells as cell, step (step)}
      {#if step > 0}<span aria-hidden="true">›</span>{/if}
      <button onclick={() => onchoose({ sheet: cell.sheet, area: areaAt(cell) })}>{nameOf(cell)}</button>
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
