<!-- A titled card, with small print at its foot. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
</script>

<section class="card selectable" aria-label={title}>
  <h3>{title}</h3>
  {@render children()}
  {#if note !== undefined}<p>{note}</p>{/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 10px;
    padding: 12px 16px 14px;
  }
  p {
    margin: 0;
    color: var(--muted);
    font-size: 12px;
  }
</style>
