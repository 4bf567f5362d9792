<script lang="ts">
  import Button from './Button.svelte';
  import Icon from './Icon.svelte';
  import type { IconName } from './icons.ts';
  import Menu from './Menu.svelte';
  import { anchorBelow, type MenuGroups } from './menu.ts';

  let { label, icon, groups }: { label: string; icon?: IconName; groups: MenuGroups } = $props();
  let opener = $state<HTMLElement>();
  let menu = $state<{ close: () => void }>();

  function toggle({ currentTarget }: { currentTarget: HTMLElement }) {
    if (menu) menu.close();
    else opener = currentTarget;
  }
</script>

<Button look="outlined" {icon} aria-haspopup="menu" aria-expanded={opener !== undefined} onclick={toggle}>
  {label}<Icon name="chevronDown" size={14} />
</Button>
{#if opener}
  <Menu bind:this={menu} {groups} at={anchorBelow(opener)} {opener} onclose={() => (opener = undefined)} />
{/if}
