<!-- The native menu's twin, for the browser. -->
<script lang="ts">
  import { MENUS } from '../../electron/api/actions.ts';
  import Button from '../controls/Button.svelte';
  import Menu from '../controls/Menu.svelte';
  import { anchorBelow } from '../controls/menu.ts';
  import type { Actions } from './actions.ts';

  const menus = Object.entries(MENUS);
  let { actions }: { actions: Actions } = $props();
  let bar = $state<HTMLElement>();
  let menu = $state<{ close: () => void }>();
  let open = $state<number>();

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'F10' || event.shiftKey) return;
    event.preventDefault();
    open = 0;
  }
</script>

<svelte:window {onkeydown} />

<div bind:this={bar} role="menubar">
  {#each menus as [title], index (title)}
    <Button
      role="menuitem"
      aria-haspopup="menu"
      aria-expanded={open === index}
      onclick={() => (open === index ? menu?.close() : (open = index))}
      onpointerenter={() => open !== undefined && (open = index)}
    >
      {title}
    </Button>
  {/each}
</div>

{#if bar && open !== undefined}
  <Menu
    bind:this={menu}
    groups={actions.menu(menus[open]![1])}
    at={anchorBelow(bar.children[open]!)}
    opener={bar}
    onclose={() => (open = undefined)}
    onturn={(by: number) => (open = ((open ?? 0) + by + menus.length) % menus.length)}
  />
{/if}

<style>
  div {
    display: flex;
  }
</style>
