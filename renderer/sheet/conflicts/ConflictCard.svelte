<!-- Beside the active cell while it is in conflict: each value that it was given, and one click to keep it. -->
<script lang="ts">
  import type { ConflictingValue } from '../../../electron/api/conflicts.ts';
  import { WHOLE_SHEET, cellArea, cellName, type Area } from '../../../electron/api/grid.ts';
  import Icon from '../../controls/Icon.svelte';
  import { count } from '../../controls/quantities.ts';
  import { Answer } from '../../session/answer.svelte.ts';
  import { clamp } from '../model/layout.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { keyOfCell } from './conflicts.ts';

  const WIDTH = 272;
  const GAP = 8;

  let { model }: { model: SheetModel } = $props();
  const { session, cursor, cells, editor, queue } = $derived(model);
  const cell = $derived({ sheet: cursor.sheet.id, ...cursor.selection.active });
  const cellKey = $derived(keyOfCell(cell));
  const area = $derived(cellArea(cell.row, cell.column));
  const isDue = $derived(!!session.workbook?.conflicts && cells.lastDetail?.state === 'conflict');

  const answer = new Answer(
    () => isDue && [cellKey, session.workbook?.revision],
    async () => ({ key: cellKey, values: isDue ? await session.request('sheet.conflict', cell) : [] }),
  );
  /** The cell whose card was closed with Escape. */
  let dismissed = $state<string>();
  const isVisited = $derived(model.visitedConflict === cellKey);
  const values = $derived(answer.value?.key === cellKey && dismissed !== cellKey ? answer.value.values : []);

  let card = $state<HTMLElement>();
  let height = $state(0);
  const place = $derived.by(() => {
    const { body } = cursor.layout;
    // A filter may hide the cell that was visited.
    const rect = cursor.layout.shown(area) ?? (isVisited ? cursor.layout.rect(area) : undefined);
    if (!rect) return undefined;
    const fitsRight = rect.x + rect.width + WIDTH + 2 * GAP <= body.x + body.width;
    return {
      x: fitsRight ? rect.x + rect.width + GAP : Math.max(rect.x - WIDTH - GAP, body.x),
      y: clamp(rect.y, body.y, Math.max(body.y, body.y + body.height - height - GAP)),
    };
  });

  $effect(() => {
    if (dismissed !== cellKey || isVisited) dismissed = undefined;
    if (!isVisited) model.visitedConflict = undefined;
  });
  $effect(() => {
    if (!isVisited || !card || card.contains(document.activeElement)) return;
    card.querySelector('button')?.focus({ preventScroll: true });
  });

  function leave() {
    model.visitedConflict = undefined;
    editor.focusGrid();
  }

  function settle({ edit }: ConflictingValue, within: Area) {
    const { sheet } = cell;
    leave();
    queue.run(() => cells.edit({ type: 'settleConflicts', sheet, area: within, edit }));
  }

  function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const buttons = [...card!.querySelectorAll('button')];
      buttons.at((buttons.findIndex((button) => button === event.target) + step) % buttons.length)?.focus();
    } else if (event.key === 'Escape') {
      leave();
      dismissed = cellKey;
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
</script>

{#if values.length > 0 && place && !editor.entry}
  <div
    bind:this={card}
    bind:offsetHeight={height}
    class="card"
    role="dialog"
    tabindex="-1"
    aria-label="Conflict in {cellName(cell.row, cell.column)}"
    style:left="{place.x}px"
    style:top="{place.y}px"
    style:width="{WIDTH}px"
    {onkeydown}
  >
    <h2><Icon name="warning" size={14} />Edited in {values.length === 2 ? 'two' : values.length} places at once</h2>
    <p>Choose the value to keep.</p>
    {#each values as value, index (value.edit)}
      {const shown = $derived(value.input || '(blank)')}
      <button class="value" aria-label="Keep {shown}" title={value.input} onclick={() => settle(value, area)}>
        <span class={['input', !value.input && 'blank']}>{shown}</span>
        <span class="tags">{[value.isOwn && 'yours', index === 0 && 'shown'].filter(Boolean).join(', ')}</span>
      </button>
      {#if value.cells > 1}
        <button class="all" onclick={() => settle(value, WHOLE_SHEET)}>
          Keep this edit in all {count(value.cells, 'cell')}
        </button>
      {/if}
    {/each}
  </div>
{/if}

<style>
  .card {
    position: absolute;
    z-index: 5;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
    padding: 10px;
    border: 1px solid var(--border);
    border-radius: 9px;
    outline: none;
    background: var(--raised);
    box-shadow: var(--shadow);
    font-size: 13px;
  }
  h2 {
    display: flex;
    align-items: center;
    gap: 6px;
    margin: 0;
    font-size: inherit;
    font-weight: 600;
  }
  h2 :global(svg) {
    color: var(--warning);
  }
  p {
    margin: -2px 0 3px;
    color: var(--muted);
    font-size: 12px;
  }
  button {
    border-radius: 6px;
    cursor: pointer;
    text-align: left;
  }
  .value {
    display: flex;
    align-items: baseline;
    gap: 8px;
    padding: 6px 9px;
    border: 1px solid var(--border);
  }
  .value:hover {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
  .input {
    flex: 1;
    max-height: 6em;
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  .blank,
  .tags {
    color: var(--muted);
  }
  .tags {
    font-size: 11px;
  }
  .all {
    justify-self: start;
    margin: -2px 0 3px 6px;
    padding: 1px 4px;
    color: var(--accent);
    font-size: 12px;
  }
  .all:hover {
    text-decoration: underline;
  }
</style>
