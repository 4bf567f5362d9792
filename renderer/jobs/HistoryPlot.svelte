<!-- The best objective over time. Improvements come ever more rarely, so time is on a log scale. -->
<script lang="ts">
  import uPlot from 'uplot';
  import type { History, JobDetail } from '../../electron/api/jobs.ts';
  import Plot from '../controls/Plot.svelte';
  import type { PlotColours, PlotDesign } from '../controls/plot.ts';
  import { figure, timeSpan } from '../controls/quantities.ts';
  import { objectiveAxis, objectiveRange, sizeAxis } from './axes.ts';

  interface Props {
    job: JobDetail;
    /** Points to ring, such as checkpoints, and the one among them to fill. */
    marks?: History;
    chosen?: History[number];
    /** Leaves out the steep start, beside which the late improvements would not show. */
    closeUp?: boolean;
    height?: number;
    dark: boolean;
  }

  const LOGARITHMIC = 3;
  const EARLIEST = 0.001;
  const CLOSE_UP = { shareOfTime: 1 / 20, improvements: 6, overTheBound: 1.3 };
  const BOUND_COLOURS = ['good', 'warning'];
  const SECOND_TICKS = [
    0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 60, 180, 600, 1800, 3600, 10_800, 36_000, 360_000,
  ];

  let { job, marks = [], chosen, closeUp = false, height, dark }: Props = $props();
  const isCode = $derived(job.kind === 'covering');
  const { lowerBound, upperBound, boundsFrom } = $derived(job.problem);
  const bounds = $derived(
    [upperBound, lowerBound === upperBound ? undefined : lowerBound].map((bound) =>
      typeof bound === 'number' ? bound : null,
    ),
  );

  const data = $derived.by((): uPlot.AlignedData => {
    const history = job.history.filter(
      ([seconds], index, all) =>
        !closeUp || seconds >= CLOSE_UP.shareOfTime * job.seconds || index >= all.length - CLOSE_UP.improvements,
    );
    const line = job.best === null ? [] : [...history, ...marks, [job.seconds, job.best] as const];
    const [bests, ringed, filled] = [line, marks, chosen ? [chosen] : []].map(
      (points) => new Map(points.map(([seconds, objective]) => [Math.max(seconds, EARLIEST), objective])),
    );
    const times = [...bests!.keys()].sort((a, b) => a - b);
    return [times, ...[bests, ringed, filled].map((points) => times.map((time) => points!.get(time) ?? null))];
  });

  const dots = (size: number, stroke: string, fill: string): uPlot.Series => ({
    paths: () => null,
    points: { show: true, size, width: 1.5, stroke, fill },
  });

  /** Across the whole plot, where a series would end with the job's own times. */
  function drawBounds(plot: uPlot, colours: readonly string[]) {
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.lineWidth = 1.5 * devicePixelRatio;
    ctx.setLineDash([5 * devicePixelRatio, 4 * devicePixelRatio]);
    for (const [index, bound] of bounds.entries()) {
      const y = bound === null ? NaN : plot.valToPos(bound, 'y', true);
      if (!(y >= bbox.top && y <= bbox.top + bbox.height)) continue;
      ctx.strokeStyle = colours[index]!;
      ctx.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
    }
    ctx.restore();
  }

  /** The table's size is always in view. Its lower bound may be far below, and would flatten the rest. */
  function rangeWithBounds(plot: uPlot, low: number | null, high: number | null): uPlot.Range.MinMax {
    const [upper, lower] = bounds;
    if (low === null || high === null || !upper) return objectiveRange(plot, low, high);
    const ceiling = closeUp ? CLOSE_UP.overTheBound * Math.max(low, upper) : Infinity;
    const [least, most] = [Math.min(low, upper), Math.max(Math.min(high, ceiling), upper)];
    return objectiveRange(plot, lower && least - lower <= Math.max(most - least, 3) ? lower : least, most);
  }

  const design = ({ accent, surface, named }: PlotColours): PlotDesign => ({
    scales: {
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enums exist only in its types.
      x: { time: false, distr: LOGARITHMIC, range: (_, first, last) => [Math.min(first / 1.1, last / 4), last * 1.05] },
      y: { range: rangeWithBounds },
    },
    x: {
      splits: (_plot, _axis, first, last) => SECOND_TICKS.filter((tick) => tick >= first && tick <= last),
      filter: ({ width }, ticks) =>
        ticks.map((tick, index) => (index % Math.ceil((60 * ticks.length) / width) ? null : tick)),
      values: (_, ticks: (number | null)[]) => ticks.map((tick) => tick && timeSpan(tick).replace(/\.0+| 0 \w+$/, '')),
    },
    y: isCode ? sizeAxis : objectiveAxis,
    plugins: [{ hooks: { drawAxes: (plot) => drawBounds(plot, BOUND_COLOURS.map(named)) } }],
    series: [
      {},
      { stroke: accent, width: 2, paths: uPlot.paths.stepped?.({ align: 1 }), points: { show: false } },
      dots(7, accent, surface),
      dots(11, accent, accent),
    ],
  });
</script>

{#snippet legend()}
  {const [upper = null, lower = null] = $derived(bounds)}
  <p>
    <span style:--line="var(--{BOUND_COLOURS[0]})">
      {lower === null ? 'Known minimum' : 'Smallest in the table'}: {figure(upper)}
    </span>
    {#if lower !== null}<span style:--line="var(--{BOUND_COLOURS[1]})">Lower bound: {figure(lower)}</span>{/if}
    <small class="selectable">{boundsFrom}</small>
  </p>
{/snippet}

<Plot
  title={isCode ? 'Size over time' : 'Best objective'}
  description="The {isCode ? 'size' : 'best objective'} over time, from {figure(
    job.history[0]?.[1] ?? null,
  )} to {figure(job.best)}"
  readout={(index: number) => `${figure(data[1]?.[index] ?? null)} at ${timeSpan(data[0][index]!)}`}
  {data}
  {design}
  legend={boundsFrom === undefined ? undefined : legend}
  {height}
  {dark}
/>

<style>
  p {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 16px;
    margin: 4px 20px 4px 0;
    font-size: 12px;
  }
  span::before {
    content: '';
    display: inline-block;
    width: 16px;
    margin: 0 6px 3px 0;
    border-top: 2px dashed var(--line);
  }
  small {
    color: var(--muted);
    font-size: inherit;
  }
</style>
