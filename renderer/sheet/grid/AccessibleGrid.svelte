<!-- What the canvas shows, as unpainted elements in the same places, for screen readers and magnifiers. -->
<script lang="ts">
  import type { Style } from '../../../electron/api/formatting.ts';
  import {
    MAX_COLUMNS,
    MAX_ROWS,
    cellArea,
    cellCount,
    columnName,
    contains,
    height,
    width,
  } from '../../../electron/api/grid.ts';
  import { HEADER_HEIGHT } from '../model/layout.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { GRID_ID, cellId } from './element-ids.ts';

  /** Hundreds of elements are too slow to keep up with scrolling or typing, so they follow once it pauses. */
  const SETTLE_MS = 80;

  const EMPHASES = {
    bold: 'bold',
    italic: 'italic',
    underline: 'underlined',
    strike: 'struck through',
    fill: 'shaded',
  };

  let { model }: { model: SheetModel } = $props();

  const live = $derived({
    layout: model.cursor.layout,
    geometry: model.cursor.geometry,
    screen: model.cells.screen,
    selected: model.cursor.area,
  });
  let shown = $state.raw<ReturnType<typeof describe>>();

  $effect(() => {
    const source = live;
    if (!model.restored || !source.screen.complete) return;
    const timer = setTimeout(() => (shown = describe(source)), SETTLE_MS);
    return () => clearTimeout(timer);
  });

  function wordsFor(style: Style): string | undefined {
    const words = Object.entries(EMPHASES).flatMap(([aspect, word]) => (style[aspect as keyof Style] ? word : []));
    return words.join(', ') || undefined;
  }

  function describe(source: typeof live) {
    const { layout, geometry, screen, selected } = source;
    const shown = layout.shownLines;
    const merges = geometry.mergesIn(layout.visible);
    const cellsOf = (row: number) =>
      shown.columns.flatMap((column) => {
        const area = merges.find((merge) => contains(merge, cellArea(row, column))) ?? cellArea(row, column);
        // A merged area is one cell, in the first of its places that shows.
        const isFirst = (lines: readonly number[], line: number, start: number) =>
          lines.find((each) => each >= start) === line;
        if (cellCount(area) > 1 && !(isFirst(shown.rows, row, area.top) && isFirst(shown.columns, column, area.left)))
          return [];
        const text = screen.at(row, column)?.text ?? '';
        const look = wordsFor(screen.styleAt(row, column));
        return { area, column, text, look, rect: layout.rect(area), selected: contains(selected, area) };
      });
    return {
      source,
      columns: shown.columns.map((column) => ({ column, ...layout.columns.extent(column, column) })),
      rows: shown.rows.map((row) => ({ row, ...layout.rows.extent(row, row), cells: cellsOf(row) })),
      headerWidth: `${layout.body.x}px`,
    };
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
      {#each shown.columns as { column, start, length }, index (index)}
        <div role="columnheader" aria-colindex={column + 2} style:left="{start}px" style:width="{length}px">
          {columnName(column)}
        </div>
      {/each}
    </div>
    {#each shown.rows as { row, start, length, cells }, index (index)}
      <div role="row" aria-rowindex={row + 2} style:top="{start}px" style:height="{length}px">
        <div role="rowheader" aria-colindex="1" style:width={shown.headerWidth}>{row + 1}</div>
        {#each cells as { area, column, text, look, rect, selected }, index (index)}
          <div
            role="gridcell"
            id={cellId(area.top, area.left)}
            aria-colindex={column + 2}
            aria-colspan={cellCount(area) > 1 ? width(area) : undefined}
            aria-rowspan={cellCount(area) > 1 ? height(area) : undefined}
            aria-selected={selected}
            title={look}
            style:left="{rect.x}px"
            style:width="{rect.width}px"
            style:height="{rect.height}px"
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
