<!-- Fields whose Enter does something other than close the dialog. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { run, children }: { run: () => void; children: Snippet } = $props();

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    run();
  }
</script>

<div role="presentation" {onkeydown}>{@render children()}</div>

<style>
  div {
    display: contents;
  }
</style>
