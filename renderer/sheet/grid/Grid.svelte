<script lang="ts">
  import type { Anchor } from '../../controls/menu.ts';
  import Scrollbar from '../../controls/Scrollbar.svelte';
  import { ROW_HEIGHT, type Point } from '../model/layout.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import AccessibleGrid from './AccessibleGrid.svelte';
  import { withAutoscroll } from './autoscroll.ts';
  import CellEditor from './CellEditor.svelte';
  import { GRID_ID } from './element-ids.ts';
  import { doubleClick, press, selectForMenu, targetAt, type Drag, type Target } from './gestures.ts';
  import GridCanvas from './GridCanvas.svelte';
  import Overlays from './Overlays.svelte';

  /** How far the wheel turns for one step of zoom. A pinch comes as many small turns. */
  const ZOOM_NOTCH = 50;

  let { model, dark, onmenu }: { model: SheetModel; dark: boolean; onmenu: (at: Anchor) => void } = $props();
  const { cursor } = $derived(model);
  const { layout, sheet, zoom } = $derived(cursor);

  let surface: HTMLDivElement;
  let drag: Required<Drag> | undefined;
  let turned = 0;
  let zone = $state<Target['zone']>('cell');

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = surface.getBoundingClientRect();
    return { x: (clientX - left) / zoom, y: (clientY - top) / zoom };
  }

  function onpointerdown(event: PointerEvent) {
    if (event.button !== 0 || drag) return;
    const started = press(model, pointOf(event), event.shiftKey);
    drag = started && withAutoscroll(started, cursor);
    surface.setPointerCapture(event.pointerId);
  }

  function onpointermove(event: PointerEvent) {
    if (drag) drag.move(pointOf(event));
    else zone = targetAt(model, pointOf(event)).zone;
  }

  function onlostpointercapture({ ctrlKey }: PointerEvent) {
    drag?.end(ctrlKey);
    drag = undefined;
  }

  function onwheel(event: WheelEvent) {
    if (event.ctrlKey) {
      event.preventDefault();
      turned += event.deltaY;
      if (event.deltaMode === 0 && Math.abs(turned) < ZOOM_NOTCH) return;
      model.formatting.stepZoom(-Math.sign(turned));
      turned = 0;
      return;
    }
    const unit = [1 / zoom, ROW_HEIGHT, layout.body.height][event.deltaMode] ?? 1;
    const [x, y] = event.shiftKey && event.deltaX === 0 ? [event.deltaY, 0] : [event.deltaX, event.deltaY];
    cursor.scrollBy(x * unit, y * unit);
  }

  function oncontextmenu(event: MouseEvent) {
    event.preventDefault();
    selectForMenu(model, pointOf(event));
    onmenu({ x: event.clientX, y: event.clientY });
  }

  function menuAtActiveCell() {
    cursor.reveal(cursor.selection.active);
    const { x, y, height } = layout.rect(cursor.geometry.around(cursor.selection.active));
    const { left, top } = surface.getBoundingClientRect();
    onmenu({ x: left + x * zoom, y: top + (y + height) * zoom });
  }
</script>

<div class="grid" {onwheel}>
  <div class="stage" style:zoom>
    <div
      bind:this={surface}
      class={['surface', zone]}
      role="presentation"
      {onpointerdown}
      {onpointermove}
      {onlostpointercapture}
      {oncontextmenu}
      ondblclick={(event) => doubleClick(model, pointOf(event))}
    >
      <GridCanvas {model} {dark} />
    </div>
    <AccessibleGrid {model} />
    <Overlays {model} />
    <CellEditor {model} onmenu={menuAtActiveCell} />
  </div>
  <Scrollbar
    orientation="vertical"
    controls={GRID_ID}
    position={layout.scroll.y}
    page={layout.body.height}
    extent={Math.max(cursor.lines.rows.start(sheet.rows) + 3 * ROW_HEIGHT, 2 * layout.body.height)}
    onscroll={(y: number) => cursor.scrollTo({ y })}
  />
  <Scrollbar
    orientation="horizontal"
    controls={GRID_ID}
    position={layout.scroll.x}
    page={layout.body.width}
    extent={Math.max(cursor.lines.columns.start(sheet.columns) + layout.body.width / 4, 2 * layout.body.width)}
    onscroll={(x: number) => cursor.scrollTo({ x })}
  />
</div>

<style>
  .grid {
    display: grid;
    grid-template: minmax(0, 1fr) 14px / minmax(0, 1fr) 14px;
  }
  .stage {
    position: relative;
    overflow: clip;
    contain: strict;
  }
  .surface {
    height: 100%;
    touch-action: none;
  }
  .cell {
    cursor: cell;
  }
  .columnEdge {
    cursor: col-resize;
  }
  .rowEdge {
    cursor: row-resize;
  }
  .fillHandle {
    cursor: crosshair;
  }
</style>
