<script lang="ts">
  import type { Snippet } from 'svelte';

  let { tone, children }: { tone: 'muted' | 'accent' | 'good' | 'warning' | 'danger'; children: Snippet } = $props();
</script>

<span style:color="var(--{tone})">{@render children()}</span>

<style>
  span {
    flex: none;
    padding: 1px 8px;
    border-radius: 10px;
    background: color-mix(in srgb, currentColor 13%, transparent);
    font-size: 12px;
    font-weight: 550;
    white-space: nowrap;
  }
</style>
