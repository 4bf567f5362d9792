<!-- The best objective over time. Improvements come ever more rarely, so time is on a log scale. -->
<script lang="ts">
  import uPlot from 'uplot';
  import type { History, JobDetail } from '../../electron/api/jobs.ts';
  import Plot from '../controls/Plot.svelte';
  import type { PlotColours, PlotDesign } from '../controls/plot.ts';
  import { figure, timeSpan } from '../controls/quantities.ts';
  import { objectiveAxis, objectiveRange } from './axes.ts';

  interface Props {
    job: JobDetail;
    /** Points to ring, such as checkpoints, and the one among them to fill. */
    marks?: History;
    chosen?: History[number];
    /** Leaves out the steep start, beside which the late improvements would not show. */
    closeUp?: boolean;
    dark: boolean;
  }

  const LOGARITHMIC = 3;
  const EARLIEST = 0.001;
  const CLOSE_UP = { shareOfTime: 1 / 20, improvements: 6 };
  const SECOND_TICKS = [
    0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 60, 180, 600, 1800, 3600, 10_800, 36_000, 360_000,
  ];

  let { job, marks = [], chosen, closeUp = false, dark }: Props = $props();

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

  const design = ({ accent, surface }: PlotColours): PlotDesign => ({
    scales: {
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- uPlot's enums exist only in its types.
      x: { time: false, distr: LOGARITHMIC, range: (_, first, last) => [Math.min(first / 1.1, last / 4), last * 1.05] },
      y: { range: objectiveRange },
    },
    x: {
      splits: (_plot, _axis, first, last) => SECOND_TICKS.filter((tick) => tick >= first && tick <= last),
      filter: ({ width }, ticks) =>
        ticks.map((tick, index) => (index % Math.ceil((60 * ticks.length) / width) ? null : tick)),
      values: (_, ticks: (number | null)[]) => ticks.map((tick) => tick && timeSpan(tick).replace(/\.0+| 0 \w+$/, '')),
    },
    y: objectiveAxis,
    series: [
      {},
      { stroke: accent, width: 2, paths: uPlot.paths.stepped?.({ align: 1 }), points: { show: false } },
      dots(7, accent, surface),
      dots(11, accent, accent),
    ],
  });
</script>

<Plot
  title="Best objective"
  description="The best objective over time, from {figure(job.history[0]?.[1] ?? null)} to {figure(job.best)}"
  readout={(index: number) => `${figure(data[1]?.[index] ?? null)} at ${timeSpan(data[0][index]!)}`}
  {data}
  {design}
  {dark}
/>
