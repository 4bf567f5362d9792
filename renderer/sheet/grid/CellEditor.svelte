<!-- Sits unseen on the active cell with the focus, and shows itself once there is something typed in it. -->
<script lang="ts">
  import { cellName } from '../../../electron/api/grid.ts';
  import Icon from '../../controls/Icon.svelte';
  import FormulaField from '../FormulaField.svelte';
  import { handleKey } from '../keyboard.ts';
  import { ROW_HEIGHT, clamp } from '../model/layout.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { GRID_ID, cellId } from './element-ids.ts';

  const PROBLEM_WIDTH = 380;

  let { model, onmenu }: { model: SheetModel; onmenu: () => void } = $props();
  const { clipboard, cursor, editor } = $derived(model);
  const { entry } = $derived(editor);
  const { row, column } = $derived(cursor.selection.active);
  const shows = $derived(entry !== undefined && (entry.home ?? cursor.sheet.id) === cursor.sheet.id);

  /** On its cell, or at the nearest edge when that has been scrolled away. */
  const place = $derived.by(() => {
    const { body, size } = cursor.layout;
    const cell = cursor.layout.rect(cursor.geometry.around({ row, column }));
    const width = Math.min(cell.width, body.width);
    const height = clamp(cell.height, ROW_HEIGHT, body.height / 2);
    const x = clamp(cell.x, body.x, size.width - width);
    const y = clamp(cell.y, body.y, size.height - height);
    return { x, y, width, height, low: y + height > size.height - 3 * ROW_HEIGHT, far: x > size.width - PROBLEM_WIDTH };
  });

  let field = $state<HTMLTextAreaElement>();
  $effect(() => {
    editor.cellField = field;
    editor.focusGrid();
  });

  /** With no entry open, the clipboard and the context menu are for cells rather than for the field's text. */
  const forCells =
    <E extends Event>(handle: (event: E) => void) =>
    (event: E) => {
      if (entry) return;
      event.preventDefault();
      handle(event);
    };
</script>

<div
  class={['editor', { shows, refused: entry?.problem, low: place.low, far: place.far }]}
  data-typing-low={shows && place.y > cursor.size.height / 2 ? true : undefined}
  style:left="{place.x - 1}px"
  style:top={place.low ? undefined : `${place.y - 1}px`}
  style:bottom={place.low ? `${cursor.size.height - place.y - place.height}px` : undefined}
  style:min-width="{place.width + 1}px"
  style:max-width="{cursor.size.width - place.x + 1}px"
>
  <div class="frame" style:min-height="{place.height + 1}px">
    <FormulaField
      bind:field
      aria-label="Cell {cellName(row, column)}"
      aria-controls={GRID_ID}
      aria-activedescendant={entry ? undefined : cellId(row, column)}
      aria-invalid={entry?.problem !== undefined}
      {...model.hints.attributes}
      text={entry?.text ?? ''}
      colored
      ontext={(text: string) => editor.type(text)}
      onkeydown={(event: KeyboardEvent) => handleKey(model, event)}
      onpointerdown={() => editor.open()}
      onpaste={forCells((event: ClipboardEvent) => clipboard.paste(event.clipboardData))}
      oncontextmenu={forCells(onmenu)}
    />
  </div>
  {#if entry?.problem}
    <p role="alert" style:max-width="{PROBLEM_WIDTH}px"><Icon name="warning" />{entry.problem}</p>
  {/if}
</div>

<style>
  .editor {
    --field-padding: 1px 5px;
    position: absolute;
    width: max-content;
    opacity: 0;
    pointer-events: none;
  }
  .shows {
    opacity: 1;
    pointer-events: auto;
  }
  .frame {
    max-height: 40vh;
    overflow-y: auto;
    border: 2px solid var(--accent);
    background: var(--surface);
    box-shadow: 0 2px 10px #0000002a;
    scrollbar-width: none;
  }
  .refused .frame {
    border-color: var(--danger);
  }
  p {
    position: absolute;
    top: 100%;
    display: flex;
    gap: 8px;
    width: max-content;
    margin: 6px 0;
    padding: 7px 10px;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  p :global(svg) {
    margin-top: 1px;
    color: var(--danger);
  }
  .low p {
    top: auto;
    bottom: 100%;
  }
  .far p {
    right: 0;
  }
</style>
