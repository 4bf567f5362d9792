<!-- Where the driver's time goes, as stacked areas. The legend follows the pointer. -->
<script lang="ts">
  import type uPlot from 'uplot';
  import { BUDGET_SHARES, type BudgetShare, type Pace } from '../../electron/api/mining-desk.ts';
  import Plot from '../controls/Plot.svelte';
  import type { PlotColours, PlotDesign } from '../controls/plot.ts';
  import { inWords } from '../jobs/wording.ts';
  import { offsetsOf, timeAxis, timeScale } from './time-axis.ts';
  import { BUDGET_WORDS, percent, timeOfDay } from './wording.ts';

  /** Each area reaches down to zero and covers those drawn before it, so the top of the stack comes first. */
  const LAYERS = BUDGET_SHARES.toReversed();

  let { history, dark }: { history: readonly Pace[]; dark: boolean } = $props();

  const data = $derived<uPlot.AlignedData>([
    offsetsOf(history),
    ...LAYERS.map((_, layer) =>
      history.map(({ budget }) => LAYERS.slice(layer).reduce((sum, name) => sum + budget[name], 0)),
    ),
  ]);

  /** Opaque, since the layers overlap. Polling is where a healthy driver spends its time, so it is the palest. */
  const tint = (name: BudgetShare, named: PlotColours['named']) =>
    `color-mix(in srgb, ${named(BUDGET_WORDS[name].colour)} ${name === 'poll' ? 30 : 72}%, ${named('surface')})`;

  const design = ({ named }: PlotColours): PlotDesign => ({
    scales: { x: timeScale, y: { range: [0, 1] } },
    x: timeAxis,
    y: { splits: () => [0, 0.5, 1], values: (_plot, ticks) => ticks.map(percent) },
    series: [{}, ...LAYERS.map((name) => ({ fill: tint(name, named), points: { show: false } }))],
  });
</script>

<Plot
  title="Driver time budget"
  description="The shares of the driver's time, over time"
  readout={(index: number) => timeOfDay(history[index]!.at)}
  height={136}
  {data}
  {design}
  {dark}
>
  {#snippet legend(index: number)}
    <ul aria-label="Shares of the driver's time">
      {#each BUDGET_SHARES as name (name)}
        <li title={BUDGET_WORDS[name].meaning}>
          <i style:background={tint(name, (colour) => `var(--${colour})`)}></i>
          {inWords(name)} <b>{Math.round(100 * history[index]!.budget[name])}%</b>
        </li>
      {/each}
    </ul>
  {/snippet}
</Plot>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(4, auto);
    gap: 2px 8px;
    margin: 2px 16px 2px 0;
    padding: 0;
    color: var(--muted);
    font-size: 12px;
  }
  @container (720px < width < 980px) or (width < 500px) {
    ul {
      grid-template-columns: repeat(2, auto);
    }
  }
  li {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  i {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
  b {
    min-width: 4ch;
    color: var(--text);
    font-variant-numeric: tabular-nums;
    font-weight: 520;
  }
</style>
