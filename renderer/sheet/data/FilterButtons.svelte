<!-- A button in each header cell of a filter. The keyboard reaches them by Alt+Down. -->
<script lang="ts">
  import { cellArea, columnName } from '../../../electron/api/grid.ts';
  import Icon from '../../controls/Icon.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { filterButtonId } from './lists.svelte.ts';

  const SIDE = 18;
  const INSET = 3;

  let { model }: { model: SheetModel } = $props();
  const { cells, cursor, lists } = $derived(model);
  const { layout } = $derived(cursor);

  const buttons = $derived(
    (cursor.sheet.filters ?? []).flatMap((filter) => {
      const { top: row, left, right } = filter.area;
      if (!layout.shown({ ...filter.area, bottom: row })) return [];
      return Array.from({ length: right - left + 1 }, (_, i) => left + i).flatMap((column) => {
        const cell = layout.shown(cellArea(row, column));
        if (!cell || cell.width < SIDE || cell.height === 0) return [];
        const [x, y] = [cell.x + cell.width - SIDE - 1, cell.y + cell.height - SIDE - INSET];
        return { id: filterButtonId(row, column), filter, row, column, x, y };
      });
    }),
  );

  function close() {
    lists.open = undefined;
    model.editor.focusGrid();
  }
</script>

<div style:clip-path="inset({layout.body.y}px 0 0 {layout.body.x}px)">
  {#each buttons as { id, filter, row, column, x, y } (filter.key + id)}
    {const isFiltering = $derived(filter.filtering.includes(column))}
    {const isOpen = $derived(lists.open?.opener.id === id)}
    <button
      {id}
      class={{ isFiltering }}
      tabindex="-1"
      aria-label="Filter {cells.screen.at(row, column)?.text ?? columnName(column)}{isFiltering ? ', applied' : ''}"
      aria-haspopup="dialog"
      aria-expanded={isOpen}
      title="Sort and filter (Alt+Down)"
      style:translate="{x}px {y}px"
      style:width="{SIDE}px"
      style:height="{SIDE}px"
      onclick={({ currentTarget }) => (isOpen ? close() : lists.openAt(currentTarget, filter, column))}
    >
      <Icon name={isFiltering ? 'filter' : 'chevronDown'} size={12} />
    </button>
  {/each}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  button {
    position: absolute;
    display: grid;
    place-items: center;
    border-radius: 4px;
    background: var(--raised);
    box-shadow: inset 0 0 0 1px var(--border);
    color: var(--muted);
    pointer-events: auto;
  }
  button:is(:hover, [aria-expanded='true']) {
    color: var(--accent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  button.isFiltering {
    background: var(--accent);
    box-shadow: none;
    color: var(--on-accent);
  }
</style>
