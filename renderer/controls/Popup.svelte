<!-- A panel that floats at a point, holds the focus while it is open and then gives it back. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';
  import type { Anchor } from './menu.ts';

  interface Props extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
    at: Anchor;
    onclose: () => void;
    /** Presses inside this element are left to it, so that the button that opened the panel can close it. */
    opener?: Element;
    children: Snippet<[close: () => void]>;
  }

  const MARGIN = 6;
  let { at, onclose, opener, children, onkeydown, ...attributes }: Props = $props();
  let panel: HTMLDivElement;
  let previous: Element | null = null;
  let place = $state.raw<Anchor>({ x: 0, y: 0 });

  onMount(() => {
    previous = document.activeElement;
    panel.focus();
  });

  $effect(() => {
    const { offsetWidth: width, offsetHeight: height } = panel;
    const y = at.y + height + MARGIN > innerHeight ? at.y - height : at.y;
    place = { x: Math.max(MARGIN, Math.min(at.x, innerWidth - width - MARGIN)), y: Math.max(MARGIN, y) };
  });

  /** The focus goes back at once, so that whatever was chosen may move it on. */
  export function close() {
    if (previous instanceof HTMLElement) previous.focus({ preventScroll: true });
    onclose();
  }

  function closeFromOutside({ target }: PointerEvent) {
    if (target instanceof Node && !panel.contains(target) && !opener?.contains(target)) close();
  }
</script>

<svelte:window onpointerdowncapture={closeFromOutside} onresize={close} />

<div
  bind:this={panel}
  tabindex="-1"
  style:left="{place.x}px"
  style:top="{place.y}px"
  onkeydown={(event) => {
    event.stopPropagation();
    if (event.key === 'Escape') close();
    else onkeydown?.(event);
  }}
  {...attributes}
>
  {@render children(close)}
</div>

<style>
  div {
    position: fixed;
    z-index: 20;
    width: max-content;
    max-width: min(460px, 100vw - 12px);
    max-height: calc(100vh - 12px);
    padding: 5px;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: 9px;
    outline: none;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: var(--text);
    font-size: 13px;
    white-space: normal;
  }
</style>
