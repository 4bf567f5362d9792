<!-- The axes and marks of a chart, and what lies under the pointer. -->
<script lang="ts">
  import type { Plot } from '../../../electron/api/charts.ts';
  import { cellArea, height as rowsOf } from '../../../electron/api/grid.ts';
  import type { SheetArea } from '../../../electron/api/workbook.ts';
  import { count } from '../../controls/quantities.ts';
  import { Answer } from '../../session/answer.svelte.ts';
  import type { Session } from '../../session/session.svelte.ts';
  import type { Point } from '../model/layout.ts';
  import { nearestPoint, seriesColour, shapesOf } from './paths.ts';

  const DIGIT_WIDTH = 6.6;
  const LONGEST_LABEL = 16;
  const MARGIN = { top: 8, right: 26, bottom: 26 };

  let { plot, session }: { plot: Plot; session: Session } = $props();
  let width = $state(0);
  let height = $state(0);
  let pointer = $state.raw<Point>();

  const shortened = (label: string) => (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label);
  const left = $derived(
    Math.round(20 + DIGIT_WIDTH * Math.max(2, ...plot.y.map(({ label }) => shortened(label).length))),
  );
  const box = $derived({
    width: Math.max(1, width - left - MARGIN.right),
    height: Math.max(1, height - MARGIN.top - MARGIN.bottom),
  });
  const marks = $derived(plot.series.map((series) => series.marks));
  const shapes = $derived(marks.map((own, place) => shapesOf(own, box, place, marks.length)));

  const pointed = $derived(pointer && nearestPoint(marks, pointer.x, pointer.y, box));
  const pointedBars = $derived.by(() => {
    const at = (pointer?.x ?? -1) / box.width;
    return marks.flatMap((own) =>
      own.kind === 'bars' ? own.bars.filter(({ from, to }) => from <= at && at < to) : [],
    );
  });

  async function textAt({ sheet, area }: SheetArea, index: number): Promise<string> {
    const cell = rowsOf(area) > 1 ? cellArea(area.top + index, area.left) : cellArea(area.top, area.left + index);
    return (await session.request('sheet.view', { sheet, area: cell })).cells[0]?.text.trim() ?? '';
  }

  const reading = new Answer(
    () => pointed,
    async () => {
      if (!pointed) return undefined;
      const { name, cells, across } = plot.series[pointed.series]!;
      const [, , index] = pointed.point;
      const [x, y] = await Promise.all([across ? textAt(across, index) : `Point ${index + 1}`, textAt(cells, index)]);
      return `${x} · ${name}: ${y}`;
    },
  );
  const readout = $derived(
    pointedBars[0]
      ? `${pointedBars[0].label}: ${pointedBars.map((bar) => count(bar.count, 'value')).join(', ')}`
      : pointed && reading.value,
  );

  function onpointermove({ clientX, clientY, currentTarget }: PointerEvent & { currentTarget: Element }) {
    const bounds = currentTarget.getBoundingClientRect();
    const zoom = bounds.width / width;
    pointer = { x: (clientX - bounds.left) / zoom - left, y: (clientY - bounds.top) / zoom - MARGIN.top };
  }
</script>

<div
  role="presentation"
  bind:clientWidth={width}
  bind:clientHeight={height}
  {onpointermove}
  onpointerleave={() => (pointer = undefined)}
>
  <svg {width} {height} aria-hidden="true">
    <g transform="translate({left} {MARGIN.top})">
      {#each plot.y as { at, label }, tick (tick)}
        {const y = $derived(Math.round((1 - at) * box.height) + 0.5)}
        <path class="rule" d="M0 {y}H{box.width}" />
        <text x="-8" y={y + 3.5} text-anchor="end">{shortened(label)}</text>
      {/each}
      {#each plot.x as { at, label }, tick (tick)}
        {const x = $derived(Math.round(at * box.width) + 0.5)}
        <path class="tick" d="M{x} {box.height}v5" />
        <text {x} y={box.height + 17} text-anchor="middle">{shortened(label)}</text>
      {/each}
      {#each shapes as own, series (series)}
        <g style:color={seriesColour(series)}>
          {#each own as { path, style, opacity }, shape (shape)}<path class={style} d={path} {opacity} />{/each}
        </g>
      {/each}
      {#if pointed}
        {const [x, y] = $derived(pointed.point)}
        <circle cx={x * box.width} cy={(1 - y) * box.height} r="4.5" style:fill={seriesColour(pointed.series)} />
      {/if}
    </g>
  </svg>
  {#if readout}<output>{readout}</output>{/if}
</div>

<style>
  div {
    position: relative;
    min-height: 0;
  }
  svg {
    position: absolute;
    fill: none;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  text {
    fill: var(--muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
  .rule {
    stroke: var(--gridline);
  }
  .tick {
    stroke: var(--border);
  }
  .line {
    stroke: currentColor;
    stroke-width: 1.6;
  }
  .dot {
    stroke: currentColor;
    stroke-width: 5;
  }
  .solid {
    fill: currentColor;
  }
  circle {
    stroke: var(--surface);
    stroke-width: 1.5;
  }
  output {
    position: absolute;
    top: 0;
    right: 10px;
    max-width: calc(100% - 20px);
    padding: 3px 8px;
    overflow: hidden;
    border-radius: 6px;
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--border);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-overflow: ellipsis;
    white-space: nowrap;
    pointer-events: none;
  }
</style>
