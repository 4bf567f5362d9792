<!-- Settings that most people leave alone. While folded away, it says how many have been changed. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  let { label, changed, children }: { label: string; changed: number; children: Snippet } = $props();
</script>

<details>
  <summary>
    <Icon name="chevronDown" size={14} />{label}
    {#if changed > 0}<span>{changed} changed</span>{/if}
  </summary>
  <div>{@render children()}</div>
</details>

<style>
  summary {
    display: flex;
    align-items: center;
    gap: 5px;
    height: 24px;
    border-radius: 5px;
    color: var(--muted);
    font-weight: 520;
  }
  summary:hover {
    color: var(--text);
  }
  details:not([open]) summary :global(svg) {
    rotate: -90deg;
  }
  span {
    margin-left: auto;
    color: var(--accent);
    font-size: 12px;
    font-weight: 400;
  }
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    margin-top: 6px;
  }
</style>
