<script lang="ts">
  import uPlot from 'uplot';
  import type { Distribution } from '../../electron/api/jobs.ts';
  import Plot from '../controls/Plot.svelte';
  import type { PlotColours, PlotDesign } from '../controls/plot.ts';
  import { count, figure } from '../controls/quantities.ts';
  import { objectiveAxis } from './axes.ts';

  /** A few bins are not drawn as a few slabs. */
  const FEWEST_BINS = 12;

  let { distribution, dark }: { distribution: Distribution | null; dark: boolean } = $props();
  const { first, width, counts } = $derived(distribution ?? { first: 0, width: 1, counts: [] });
  const total = $derived(counts.reduce((sum, reads) => sum + reads, 0));

  const data = $derived.by((): [number[], number[]] => {
    const padding = Array<number>(total && Math.max(1, Math.ceil((FEWEST_BINS - counts.length) / 2))).fill(0);
    const bins = [...padding, ...counts, ...padding];
    return [bins.map((_, bin) => first + (bin - padding.length) * (width || 1)), bins];
  });

  const design = ({ accent }: PlotColours): PlotDesign => ({
    scales: { x: { time: false }, y: { range: (_plot, _low, high) => [0, Math.max(1, high) * 1.05] } },
    x: { ...objectiveAxis, grid: { show: false } },
    y: { incrs: Array.from({ length: 24 }, (_, step) => [1, 2, 5][step % 3]! * 10 ** Math.floor(step / 3)) },
    series: [{}, { fill: accent, width: 0, paths: uPlot.paths.bars?.({ size: [0.8] }), points: { show: false } }],
  });
</script>

<Plot
  title="Energy distribution"
  description="How the objectives of {count(total, 'read')} are spread"
  readout={(bin: number) => `${count(data[1][bin]!, 'read')} near ${figure(Number(data[0][bin]!.toPrecision(9)))}`}
  {data}
  {design}
  {dark}
/>
