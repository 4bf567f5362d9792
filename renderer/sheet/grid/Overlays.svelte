<!-- Elements that float over the grid. They are placed with `cursor.layout`, and are zoomed and clipped with the grid. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import Selections from '../../sharing/Selections.svelte';
  import Charts from '../charts/Charts.svelte';
  import ConflictCard from '../conflicts/ConflictCard.svelte';
  import FilterButtons from '../data/FilterButtons.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';

  const OVERLAYS: readonly Component<{ model: SheetModel }>[] = [FilterButtons, Selections, Charts, ConflictCard];

  let { model }: { model: SheetModel } = $props();
</script>

{#each OVERLAYS as Overlay (Overlay)}<Overlay {model} />{/each}
