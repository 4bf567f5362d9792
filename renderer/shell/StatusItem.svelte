<!-- An item of the status bar. With an `onclick` it is a button. -->
<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';
  import Icon from '../controls/Icon.svelte';
  import type { IconName } from '../controls/icons.ts';

  interface Props extends HTMLAttributes<HTMLElement> {
    icon?: IconName;
    tone?: 'good' | 'warning' | 'danger' | 'muted';
    /** Whether it gives up width when the bar is full. */
    shrinks?: boolean;
  }

  let { icon, tone = 'muted', shrinks = false, children, ...attributes }: Props = $props();
</script>

<svelte:element
  this={attributes.onclick ? 'button' : 'span'}
  class={['item', shrinks && 'shrinks']}
  style:color="var(--{tone})"
  {...attributes}
>
  {#if icon}<Icon name={icon} size={14} />{/if}
  {@render children?.()}
</svelte:element>

<style>
  .item {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    height: 22px;
    padding: 0 8px;
    border-radius: 5px;
  }
  .shrinks {
    flex: 0 1 auto;
    min-width: 62px;
    max-width: 34vw;
  }
  button:is(:hover, [aria-expanded='true']) {
    background: var(--hover);
  }
</style>
