<!-- An item of the status bar that opens into a panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { IconName } from '../controls/icons.ts';
  import Popup from '../controls/Popup.svelte';
  import StatusItem from './StatusItem.svelte';

  interface Props {
    icon: IconName;
    tone: 'danger' | 'muted';
    label: string;
    children: Snippet<[close: () => void]>;
  }

  let { icon, tone, label, children: content }: Props = $props();
  let opener = $state<HTMLElement>();
  let popup = $state<{ close: () => void }>();
</script>

<StatusItem
  {icon}
  {tone}
  aria-haspopup="dialog"
  aria-expanded={opener !== undefined}
  onclick={({ currentTarget }: MouseEvent) => (popup ? popup.close() : (opener = currentTarget as HTMLElement))}
>
  {label}
</StatusItem>

{#if opener}
  {const { left, top } = $derived(opener.getBoundingClientRect())}
  <Popup
    bind:this={popup}
    role="dialog"
    aria-label={label}
    at={{ x: left, y: top - 6 }}
    {opener}
    onclose={() => (opener = undefined)}
  >
    {#snippet children(close: () => void)}
      <div>{@render content(close)}</div>
    {/snippet}
  </Popup>
{/if}

<style>
  div {
    max-height: 50vh;
    padding: 8px 10px;
    overflow-y: auto;
  }
</style>
