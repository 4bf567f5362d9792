<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons.ts';

  interface Props extends HTMLButtonAttributes {
    look?: 'quiet' | 'outlined' | 'primary' | 'danger';
    icon?: IconName;
  }

  let { look = 'quiet', icon, children, ...attributes }: Props = $props();
</script>

<button type="button" class={[look, !children && 'square']} {...attributes}>
  {#if icon}<Icon name={icon} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: 28px;
    padding: 0 12px;
    border-radius: 6px;
    white-space: nowrap;
  }
  .quiet {
    padding: 0 8px;
  }
  .square {
    width: 28px;
    padding: 0;
  }
  .outlined {
    box-shadow: inset 0 0 0 1px var(--border);
  }
  :is(.quiet, .outlined):is(:enabled:hover, [aria-expanded='true']) {
    background: var(--hover);
  }
  .quiet[aria-pressed='true'] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  .primary,
  .danger {
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 550;
    outline-offset: 2px;
  }
  .danger {
    background: var(--danger);
  }
  :is(.primary, .danger):enabled:hover {
    filter: brightness(1.1);
  }
  :disabled {
    opacity: 0.38;
  }
</style>
