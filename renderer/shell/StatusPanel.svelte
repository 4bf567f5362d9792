<!-- An item of the status bar that opens into a panel. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../controls/Icon.svelte';
  import type { IconName } from '../controls/icons.ts';
  import Popup from '../controls/Popup.svelte';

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

<button
  style:color="var(--{tone})"
  aria-haspopup="dialog"
  aria-expanded={opener !== undefined}
  onclick={({ currentTarget }) => (popup ? popup.close() : (opener = currentTarget))}
>
  <Icon name={icon} size={14} />{label}
</button>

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
  button {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    height: 22px;
    padding: 0 8px;
    border-radius: 5px;
  }
  button:is(:hover, [aria-expanded='true']) {
    background: var(--hover);
  }
  div {
    max-height: 50vh;
    padding: 8px 10px;
    overflow-y: auto;
  }
</style>
