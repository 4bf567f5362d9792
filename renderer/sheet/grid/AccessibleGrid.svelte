<!-- What the canvas shows, as unpainted elements in the same places, for screen readers and magnifiers. -->
<script lang="ts">
  import { MAX_COLUMNS, MAX_ROWS, cellArea, columnName, contains } from '../../../electron/api/grid.ts';
  import { HEADER_HEIGHT, ROW_HEIGHT } from '../model/layout.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { GRID_ID, cellId } from './element-ids.ts';

  /** Hundreds of elements are too slow to keep up with scrolling or typing, so they follow once it pauses. */
  const SETTLE_MS = 80;

  let { model }: { model: SheetModel } = $props();

  const live = $derived({ layout: model.cursor.layout, screen: model.cells.screen, selected: model.cursor.area });
  let shown = $state.raw<ReturnType<typeof describe>>();

  $effect(() => {
    const source = live;
    if (!model.restored || !source.screen.complete) return;
    const timer = setTimeout(() => (shown = describe(source)), SETTLE_MS);
    return () => clearTimeout(timer);
  });

  const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

  function describe(source: typeof live) {
    const { layout, screen, selected } = source;
    const { top, left, bottom, right } = layout.visible;
    const columns = range(left, right).map((column) => ({
      column,
      x: `${layout.x(column)}px`,
      width: `${layout.columns.width(column)}px`,
    }));
    const rows = range(top, bottom).map((row) => ({
      row,
      y: `${layout.y(row)}px`,
      cells: columns.map((place) => ({
        ...place,
        text: screen.at(row, place.column)?.text ?? '',
        selected: contains(selected, cellArea(row, place.column)),
      })),
    }));
    return { source, columns, rows, headerWidth: `${layout.body.x}px` };
  }
</script>

<div
  id={GRID_ID}
  role="grid"
  aria-label={model.cursor.sheet.name}
  aria-rowcount={MAX_ROWS + 1}
  aria-colcount={MAX_COLUMNS + 1}
  aria-multiselectable="true"
  aria-busy={shown?.source !== live || model.session.unconfirmed > 0}
>
  {#if shown}
    <div role="row" aria-rowindex="1" style:height="{HEADER_HEIGHT}px">
      {#each shown.columns as { column, x, width }, index (index)}
        <div role="columnheader" aria-colindex={column + 2} style:left={x} style:width>{columnName(column)}</div>
      {/each}
    </div>
    {#each shown.rows as { row, y, cells }, index (index)}
      <div role="row" aria-rowindex={row + 2} style:top={y} style:height="{ROW_HEIGHT}px">
        <div role="rowheader" aria-colindex="1" style:width={shown.headerWidth}>{row + 1}</div>
        {#each cells as { column, x, width, text, selected }, index (index)}
          <div
            role="gridcell"
            id={cellId(row, column)}
            aria-colindex={column + 2}
            aria-selected={selected}
            style:left={x}
            style:width
          >
            {text}
          </div>
        {/each}
      </div>
    {/each}
  {/if}
</div>

<style>
  [role='grid'] {
    inset: 0;
    contain: strict;
    pointer-events: none;
    /* Text with no size costs next to nothing to lay out, and is still read aloud. */
    font-size: 0;
    white-space: pre;
  }
  div {
    position: absolute;
    height: 100%;
  }
  [role='row'] {
    width: 100%;
  }
</style>
