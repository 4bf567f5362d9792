<!-- A browser's own scrollbar gives out at about 33 million pixels, a twelfth of the sheet. -->
<script lang="ts">
  interface Props {
    orientation: 'vertical' | 'horizontal';
    /** The id of what it scrolls. */
    controls: string;
    position: number;
    /** The length that shows. */
    page: number;
    /** The length worth scrolling through. The bar stretches when the position lies beyond it. */
    extent: number;
    onscroll: (position: number) => void;
  }

  const SHORTEST_THUMB = 32;
  let { orientation, controls, position, page, extent, onscroll }: Props = $props();
  let width = $state(0);
  let height = $state(0);
  /** The range is held during a drag, or the thumb would slide away under the pointer. */
  let drag = $state.raw<{ grip: number; range: number }>();

  const vertical = $derived(orientation === 'vertical');
  const track = $derived(vertical ? height : width);
  const range = $derived(drag?.range ?? Math.max(extent - page, position, 1));
  const thumb = $derived(Math.max(SHORTEST_THUMB, (track * page) / (range + page)));
  const offset = $derived(Math.min(1, position / range) * (track - thumb));

  const along = (event: PointerEvent) => (vertical ? event.offsetY : event.offsetX);

  function press(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const grip = along(event) - offset;
    const onThumb = grip >= 0 && grip <= thumb;
    drag = { grip: onThumb ? grip : thumb / 2, range };
    if (!onThumb) move(event);
  }

  function move(event: PointerEvent) {
    if (drag) onscroll(Math.max(0, Math.min(1, (along(event) - drag.grip) / (track - thumb))) * drag.range);
  }
</script>

<div
  class={['track', orientation, drag && 'dragged']}
  role="scrollbar"
  tabindex="-1"
  aria-controls={controls}
  aria-orientation={orientation}
  aria-valuenow={Math.round((100 * position) / range)}
  bind:clientWidth={width}
  bind:clientHeight={height}
  onpointerdown={press}
  onpointermove={move}
  onlostpointercapture={() => (drag = undefined)}
>
  <div class="thumb" style:--offset="{offset}px" style:--length="{thumb}px"></div>
</div>

<style>
  .track {
    position: relative;
    overflow: hidden;
    touch-action: none;
  }
  .thumb {
    position: absolute;
    border: 3px solid transparent;
    border-radius: 7px;
    background: var(--thumb) padding-box;
    pointer-events: none;
  }
  .track:is(:hover, .dragged) .thumb {
    background-color: var(--muted);
  }
  .vertical {
    border-left: 1px solid var(--border);
  }
  .vertical .thumb {
    inset: 0 0 auto;
    height: var(--length);
    translate: 0 var(--offset);
  }
  .horizontal {
    border-top: 1px solid var(--border);
  }
  .horizontal .thumb {
    inset: 0 auto 0 0;
    width: var(--length);
    translate: var(--offset);
  }
</style>
