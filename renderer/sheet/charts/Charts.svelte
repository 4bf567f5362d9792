<!-- The sheet's charts that are on the screen. They slide under the headers. -->
<script lang="ts">
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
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
</script>

<div style:clip-path="inset({layout.body.y}px 0 0 {layout.body.x}px)">
  {#each shown as chart (sheet.id + chart.key)}<ChartFrame {model} {chart} sheet={sheet.id} />{/each}
</div>

<style>
  div {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
</style>
