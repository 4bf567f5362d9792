<!-- A uPlot chart that fills its width and follows the theme. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import uPlot from 'uplot';
  import 'uplot/dist/uPlot.min.css';
  import type { PlotColours, PlotDesign } from './plot.ts';

  interface Props {
    title: string;
    /** For those who cannot see it. */
    description: string;
    data: uPlot.AlignedData;
    design: (colours: PlotColours) => PlotDesign;
    /** Words for the point under the pointer. */
    readout: (index: number) => string;
    /** Goes under the chart, and is given the point under the pointer or else the last. */
    legend?: Snippet<[index: number]>;
    height?: number;
    dark: boolean;
  }

  const FONT = '11px "Inter Variable", system-ui, sans-serif';
  const DIGIT_WIDTH = 6.8;

  let { title, description, data, design, readout, legend, height = 220, dark }: Props = $props();
  let width = $state(0);
  let pointed = $state<number | null>();
  let plot = $state.raw<uPlot>();
  const index = $derived(typeof pointed === 'number' && pointed < data[0].length ? pointed : undefined);

  const widest = (labels: readonly (string | null)[] | null) =>
    Math.max(2, ...(labels ?? []).map((label) => label?.length ?? 0));

  function create(target: HTMLElement): uPlot {
    const style = getComputedStyle(target);
    const colour = (name: string) => style.getPropertyValue(`--${name}`);
    const { x, y, ...own } = design({
      accent: colour('accent'),
      surface: colour('surface'),
      named: colour,
    });
    const axis = { font: FONT, stroke: colour('muted'), grid: { stroke: colour('gridline'), width: 1 }, gap: 6 };
    const options: uPlot.Options = {
      ...own,
      width,
      height,
      padding: [10, 24, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      hooks: { setCursor: [({ cursor }) => (pointed = cursor.idx)] },
      axes: [
        { ...axis, ticks: { show: false }, size: 26, space: 72, ...x },
        { ...axis, ticks: { show: false }, size: (_, labels) => 10 + DIGIT_WIDTH * widest(labels), ...y },
      ],
    };
    return new uPlot(options, data, target);
  }

  /** A canvas takes no colours from CSS, so each theme has a chart of its own. */
  const chart = (_dark: boolean) => (target: HTMLElement) => {
    const created = (plot = untrack(() => create(target)));
    return () => created.destroy();
  };

  $effect(() => plot?.setSize({ width, height }));
  $effect(() => plot?.setData(data));
</script>

<figure class="card">
  <figcaption>
    <h3>{title}</h3>
    <span>{index === undefined ? '' : readout(index)}</span>
  </figcaption>
  {#if data[0].length > 0}
    <div
      role="img"
      aria-label={description}
      style:height="{height}px"
      bind:clientWidth={width}
      {@attach chart(dark)}
    ></div>
    {@render legend?.(index ?? data[0].length - 1)}
  {:else}
    <p style:height="{height}px">Nothing has been measured yet.</p>
  {/if}
</figure>

<style>
  figure {
    min-width: 0;
    margin: 0;
    padding: 12px 0 8px 16px;
  }
  figcaption {
    display: flex;
    justify-content: space-between;
    gap: 12px;
    margin: 0 20px 4px 0;
    white-space: nowrap;
  }
  span {
    overflow: hidden;
    color: var(--muted);
    font-variant-numeric: tabular-nums;
    text-overflow: ellipsis;
  }
  p {
    display: grid;
    place-content: center;
    margin: 0 16px 0 0;
    color: var(--muted);
  }
  div {
    overflow: hidden;
  }
  div :global(.u-hz .u-cursor-x) {
    border-right: 1px solid var(--thumb);
  }
</style>
