<!-- A view that covers the sheet, with a side bar. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, side, children }: { label: string; side: Snippet; children: Snippet } = $props();
</script>

<section class="view" aria-label={label}>
  <aside>{@render side()}</aside>
  <div class="pane"><div class="column">{@render children()}</div></div>
</section>

<style>
  section {
    display: grid;
    grid-template: minmax(0, 1fr) / clamp(min(324px, 40vw), 27vw, 372px) minmax(0, 1fr);
  }
  aside {
    display: flex;
    flex-direction: column;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .pane {
    overflow-y: auto;
    container-type: inline-size;
  }
  .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    max-width: 1240px;
    margin: 0 auto;
    padding: 20px 24px;
  }
</style>
