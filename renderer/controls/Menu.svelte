<script lang="ts">
  import Icon from './Icon.svelte';
  import type { Anchor, MenuGroups } from './menu.ts';
  import Popup from './Popup.svelte';

  interface Props {
    groups: MenuGroups;
    at: Anchor;
    opener?: Element;
    onclose: () => void;
    /** Left and right arrows, for a menu in a bar. */
    onturn?: (by: 1 | -1) => void;
  }

  let { groups, at, opener, onclose, onturn }: Props = $props();
  let popup: { close: () => void };

  export const close = () => popup.close();

  function navigate(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const items = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
    const index = items.findIndex((item) => item === document.activeElement);
    const target = { ArrowDown: (index + 1) % items.length, ArrowUp: Math.max(index, 0) - 1, Home: 0, End: -1 }[
      event.key
    ];
    if (target !== undefined) items.at(target)?.focus();
    else if (event.key === 'ArrowLeft' || event.key === 'ArrowRight') onturn?.(event.key === 'ArrowLeft' ? -1 : 1);
    else if (event.key === 'Tab') close();
    else return;
    event.preventDefault();
  }
</script>

<Popup bind:this={popup} role="menu" {at} {opener} {onclose} onkeydown={navigate}>
  {#each groups as group, index (index)}
    {#if index > 0}<hr />{/if}
    {#each group as entry (entry.label)}
      <button
        role={entry.checked === undefined ? 'menuitem' : 'menuitemradio'}
        aria-checked={entry.checked}
        aria-label={entry.label}
        disabled={entry.disabled}
        tabindex="-1"
        onpointermove={({ currentTarget }) => currentTarget.focus()}
        onclick={() => {
          const chosen = entry;
          close();
          chosen.run();
        }}
      >
        <span class="mark">
          {#if entry.checked}<Icon name="check" size={14} />{/if}
        </span>
        {entry.label}
        <span class="hint">{entry.hint}</span>
      </button>
    {/each}
  {/each}
</Popup>

<style>
  button {
    display: flex;
    align-items: center;
    width: 100%;
    min-width: 190px;
    height: 27px;
    padding-right: 10px;
    border-radius: 5px;
    outline: none;
    white-space: nowrap;
  }
  button:focus {
    background: var(--accent-wash);
  }
  button:disabled {
    opacity: 0.42;
  }
  .mark {
    display: grid;
    place-items: center;
    width: 24px;
    color: var(--accent);
  }
  .hint {
    margin-left: auto;
    padding-left: 28px;
    color: var(--muted);
    font-size: 12px;
  }
  hr {
    margin: 5px -5px;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
