<!-- One chart, which follows the workbook and can be moved, resized, changed and deleted by mouse or keyboard. -->
<script lang="ts">
  import { CHART_SIDES, type Chart, type ChartLook, type Plot } from '../../../electron/api/charts.ts';
  import Button from '../../controls/Button.svelte';
  import { count } from '../../controls/quantities.ts';
  import { Answer } from '../../session/answer.svelte.ts';
  import type { Point, Rect } from '../model/layout.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import ChartDialog from './ChartDialog.svelte';
  import { CHART_NAMES, editChart, placement, rectOf } from './charts.ts';
  import { seriesColour } from './paths.ts';
  import PlotDrawing from './PlotDrawing.svelte';

  const KEY_STEP = 16;
  const ARROWS: Partial<Record<string, Point>> = {
    ArrowLeft: { x: -KEY_STEP, y: 0 },
    ArrowRight: { x: KEY_STEP, y: 0 },
    ArrowUp: { x: 0, y: -KEY_STEP },
    ArrowDown: { x: 0, y: KEY_STEP },
  };

  let { model, chart, sheet }: { model: SheetModel; chart: Chart; sheet: string } = $props();
  const { cursor, session } = $derived(model);
  const { key, look } = $derived(chart);
  let element: HTMLElement;
  let isEditing = $state(false);
  /** Where it has been put, until the workbook says so too. */
  let moved = $state.raw<Rect>();
  /** The frame last sent, until the workbook has it. A resize that follows a move at once must keep its corner. */
  let sentFrame: ChartLook['frame'] | undefined;
  let drag: { start: Point; from: Rect; resizes: boolean } | undefined;
  const rect = $derived(moved ?? rectOf(chart, cursor.layout));

  const answer: Answer<Plot | undefined> = new Answer(
    () => [session.workbook?.id, session.workbook?.revision],
    async () => (await session.request('sheet.plot', { sheet, key })) ?? answer.value,
  );
  const plot = $derived(answer.value);
  const names = $derived(plot?.series.map(({ name }) => name) ?? []);
  const title = $derived(look.title || new Intl.ListFormat('en').format(names) || CHART_NAMES[look.type]);
  const summary = $derived(plot?.count ? `${count(plot.count, 'value')} from ${plot.span}` : 'No numbers to show');

  function shifted(from: Rect, { x, y }: Point, resizes: boolean): Rect {
    if (!resizes) return { ...from, x: from.x + x, y: from.y + y };
    const { least } = CHART_SIDES;
    return { ...from, width: Math.max(least, from.width + x), height: Math.max(least, from.height + y) };
  }

  async function settle(resizes: boolean) {
    const put = moved;
    if (!put) return;
    const { anchor, frame: placed } = placement(put, cursor.layout);
    const { x, y } = resizes ? (sentFrame ?? look.frame) : placed;
    const frame = { ...placed, x, y };
    sentFrame = frame;
    await editChart(model, { type: 'changeChart', sheet, key, look: { frame }, ...(resizes ? {} : { anchor }) });
    if (sentFrame === frame) sentFrame = undefined;
    if (moved === put) moved = undefined;
  }

  function onpointerdown({ button, clientX, clientY, pointerId, target }: PointerEvent) {
    if (button !== 0 || (target as Element).closest('button')) return;
    model.editor.commit();
    element.focus({ preventScroll: true });
    element.setPointerCapture(pointerId);
    drag = { start: { x: clientX, y: clientY }, from: rect, resizes: (target as Element).matches('.grip') };
  }

  function onpointermove({ clientX, clientY }: PointerEvent) {
    if (!drag) return;
    const by = { x: (clientX - drag.start.x) / cursor.zoom, y: (clientY - drag.start.y) / cursor.zoom };
    if (moved || Math.hypot(by.x, by.y) > 3) moved = shifted(drag.from, by, drag.resizes);
  }

  function onlostpointercapture() {
    if (drag) void settle(drag.resizes);
    drag = undefined;
  }

  function remove() {
    model.editor.focusGrid();
    void editChart(model, { type: 'deleteChart', sheet, key });
  }

  function onkeydown(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    if (step) {
      moved = shifted(rect, step, event.shiftKey);
      void settle(event.shiftKey);
    } else if (event.key === 'Enter' && event.target === element) isEditing = true;
    else if (event.key === 'Delete' || event.key === 'Backspace') remove();
    else if (event.key === 'Escape') model.editor.focusGrid();
    else return;
    event.preventDefault();
  }

  // A group that takes the focus, as a floating window does.
  const interaction = {
    tabindex: -1,
    onpointerdown,
    onpointermove,
    onlostpointercapture,
    onkeydown,
    ondblclick: () => (isEditing = true),
  };
</script>

<div
  bind:this={element}
  class="frame"
  data-chart
  role="group"
  aria-roledescription={CHART_NAMES[look.type]}
  aria-label="{title}: {summary}"
  aria-busy={answer.isPending}
  style:translate="{rect.x}px {rect.y}px"
  style:width="{rect.width}px"
  style:height="{rect.height}px"
  {...interaction}
>
  <header>
    <h3>{title}</h3>
    <Button
      icon="sliders"
      aria-label="Chart settings"
      title="Chart settings (Enter)"
      onclick={() => (isEditing = true)}
    />
    <Button icon="trash" aria-label="Delete chart" title="Delete chart (Delete)" onclick={remove} />
  </header>
  {#if plot?.count}
    <PlotDrawing {plot} {session} />
  {:else}
    <p>{answer.problem ?? (chart.values ? plot && summary : 'Its cells have been deleted')}</p>
  {/if}
  {#if names.length > 1}
    <ul>
      {#each names as name, series (series)}<li style:--colour={seriesColour(series)}>{name}</li>{/each}
    </ul>
  {/if}
  <span class="grip"></span>
</div>

{#if isEditing}<ChartDialog {model} {chart} {sheet} onclose={() => (isEditing = false)} />{/if}

<style>
  .frame {
    position: absolute;
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--surface);
    box-shadow: 0 2px 10px #161a2a14;
    touch-action: none;
    pointer-events: auto;
  }
  .frame:focus-within {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }
  header {
    display: flex;
    align-items: center;
    padding: 6px 6px 0 14px;
    color: var(--muted);
    cursor: move;
  }
  h3 {
    flex: 1;
    overflow: hidden;
    color: var(--text);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .frame:not(:hover, :focus-within) header :global(button) {
    opacity: 0;
  }
  p {
    place-self: center;
    color: var(--muted);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: 0 14px;
    margin: 0;
    padding: 0 14px 8px;
    color: var(--muted);
    font-size: 12px;
    list-style: none;
  }
  li {
    max-width: 160px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  li::before {
    content: '';
    display: inline-block;
    width: 8px;
    height: 8px;
    margin-right: 5px;
    border-radius: 2px;
    background: var(--colour);
  }
  .grip {
    position: absolute;
    right: 0;
    bottom: 0;
    width: 16px;
    height: 16px;
    cursor: nwse-resize;
  }
  .frame:is(:hover, :focus-within) .grip {
    background: linear-gradient(
      135deg,
      transparent 52%,
      var(--thumb) 52% 60%,
      transparent 60% 70%,
      var(--thumb) 70% 78%,
      transparent 78%
    );
  }
</style>
