<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  const ICONS = { info: 'info', good: 'check', problem: 'warning' } as const;

  let { tone, children }: { tone: keyof typeof ICONS; children: Snippet } = $props();
</script>

<div class={['selectable', tone]} role={tone === 'problem' ? 'alert' : 'note'}>
  <Icon name={ICONS[tone]} />
  <p>{@render children()}</p>
</div>

<style>
  div {
    display: flex;
    gap: 8px;
    padding: 9px 12px;
    border-radius: 8px;
    background: color-mix(in srgb, currentColor 9%, transparent);
    color: var(--accent);
  }
  .good {
    color: var(--good);
  }
  .problem {
    color: var(--danger);
  }
  div > :global(svg) {
    margin-top: 1px;
  }
  p {
    margin: 0;
    color: var(--text);
    overflow-wrap: anywhere;
  }
</style>
