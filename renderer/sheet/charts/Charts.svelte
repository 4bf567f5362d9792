<!-- The sheet's charts that are on the screen. They slide under the headers and the frozen lines. -->
<script lang="ts">
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import type { Track } from '../model/track.ts';
  import ChartFrame from './ChartFrame.svelte';
  import { rectOf } from './charts.ts';

  let { model }: { model: SheetModel } = $props();
  const { layout, sheet } = $derived(model.cursor);
  const shown = $derived(
    (sheet.charts ?? []).filter((chart) => {
      const { x, y, width, height } = rectOf(chart, layout);
      return x + width > 0 && y + height > 0 && x < layout.size.width && y < layout.size.height;
    }),
  );
  const edgeFor = ({ frozen, parts, scrolling }: Track, line: number) => (line < frozen ? parts[0]! : scrolling).start;
</script>

{#each shown as chart (sheet.id + chart.key)}
  {const { row, column } = $derived(chart.anchor)}
  <div style:clip-path="inset({edgeFor(layout.rows, row)}px 0 0 {edgeFor(layout.columns, column)}px)">
    <ChartFrame {model} {chart} sheet={sheet.id} />
  </div>
{/each}

<style>
  div {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  div:focus-within {
    z-index: 1;
  }
</style>
