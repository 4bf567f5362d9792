<script lang="ts">
  import type { Pace, Rate } from '../../electron/api/mining-desk.ts';
  import Plot from '../controls/Plot.svelte';
  import type { PlotColours, PlotDesign } from '../controls/plot.ts';
  import { compact } from '../controls/quantities.ts';
  import { offsetsOf, timeAxis, timeScale } from './time-axis.ts';
  import { RATE_WORDS, perSecond, timeOfDay } from './wording.ts';

  let { history, rate, dark }: { history: readonly Pace[]; rate: Rate; dark: boolean } = $props();
  const rates = $derived(history.map((pace) => pace[rate]));
  const { title } = $derived(RATE_WORDS[rate]);

  const design = ({ accent, named }: PlotColours): PlotDesign => ({
    scales: { x: timeScale, y: { range: (_plot, _low, high) => [0, (high || 1) * 1.1] } },
    x: timeAxis,
    y: { values: (_plot, ticks) => ticks.map(compact) },
    series: [{}, { stroke: accent, fill: named('accent-wash'), width: 2, points: { show: false } }],
  });
</script>

<Plot
  {title}
  description="{title} over time, at most {perSecond(Math.max(0, ...rates))}"
  readout={(index: number) => `${perSecond(rates[index]!)} at ${timeOfDay(history[index]!.at)}`}
  data={[offsetsOf(history), rates]}
  height={176}
  {design}
  {dark}
/>
