<!-- What a pane shows while it has nothing else. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons.ts';

  let { icon, title, children }: { icon: IconName; title: string; children: Snippet } = $props();
</script>

<div>
  <Icon name={icon} size={32} />
  <h2>{title}</h2>
  <p>{@render children()}</p>
</div>

<style>
  div {
    display: grid;
    place-content: center;
    justify-items: center;
    min-height: 60vh;
    color: var(--muted);
    text-align: center;
  }
  h2 {
    margin: 12px 0 4px;
    color: var(--text);
    font-size: 15px;
    font-weight: 600;
  }
  p {
    max-width: 360px;
    margin: 0;
  }
</style>
