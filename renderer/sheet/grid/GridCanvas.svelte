<script lang="ts">
  import { untrack } from 'svelte';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { paint } from './paint.ts';
  import { readPalette } from './palette.ts';
  import { Pen } from './pen.ts';
  import { sceneOf } from './scene.ts';

  /** After a jump the last frame stays up this long, at most, rather than flash an empty grid before the values. */
  const PATIENCE_MS = 120;

  let { model, dark }: { model: SheetModel; dark: boolean } = $props();
  let canvas: HTMLCanvasElement;
  let box = $state.raw<DOMRectReadOnly>();
  let fontsLoaded = $state(0);
  let outOfPatience = $state(false);

  const palette = $derived(readPalette(dark));
  const scale = $derived((devicePixelRatio.current ?? 1) * model.cursor.zoom);
  const ready = $derived(model.restored && model.cells.screen.complete);
  const pixels = $derived({
    width: Math.ceil((box?.width ?? 0) * scale),
    height: Math.ceil((box?.height ?? 0) * scale),
  });

  $effect(() => {
    if (box?.width) model.cursor.size = { width: box.width, height: box.height };
  });

  $effect(() => {
    outOfPatience = false;
    if (ready) return;
    const timer = setTimeout(() => (outOfPatience = true), PATIENCE_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const onloaded = () => fontsLoaded++;
    document.fonts.addEventListener('loadingdone', onloaded);
    return () => document.fonts.removeEventListener('loadingdone', onloaded);
  });

  const frame = $derived({ scene: sceneOf(model), palette, pixels, scale, fontsLoaded });

  // Painting as the state changes, not at the next animation frame, gets an answer into the very next frame.
  $effect(() => {
    if (!ready && !outOfPatience) return;
    const { scene, palette, pixels, scale } = frame;
    untrack(() => {
      if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
      // A whole number of device pixels, so that the browser never resamples the picture.
      canvas.style.width = `${pixels.width / scale}px`;
      canvas.style.height = `${pixels.height / scale}px`;
      const context = canvas.getContext('2d');
      if (context) paint(new Pen(context, scene.layout.size, scale), scene, palette);
    });
  });
</script>

<div bind:contentRect={box}><canvas bind:this={canvas} aria-hidden="true"></canvas></div>

<style>
  div {
    height: 100%;
    background: var(--surface);
  }
  canvas {
    position: absolute;
  }
</style>
