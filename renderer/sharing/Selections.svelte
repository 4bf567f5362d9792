<!-- What the others have selected, each under its owner's name. The list of people says the same in words. -->
<script lang="ts">
  import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';
  import { colourOf } from './people.ts';

  const LABEL_HEIGHT = 16;

  let { model }: { model: SheetModel } = $props();
  const { layout, sheet } = $derived(model.cursor);
  const { body } = $derived(layout);

  // A preview may have other cells at their addresses.
  const people = $derived(model.session.preview ? [] : model.session.people);
  const frames = $derived(
    people.flatMap((person) => {
      const rect = person.selection?.sheet === sheet.id && layout.shown(person.selection.area);
      if (!rect) return [];
      // Whole columns are taller than an element may be.
      const [x, y] = [Math.max(rect.x, body.x), Math.max(rect.y, body.y)];
      const width = Math.min(rect.x + rect.width, body.x + body.width + 2) - x;
      const height = Math.min(rect.y + rect.height, body.y + body.height + 2) - y;
      return { person, x, y, width, height };
    }),
  );
</script>

{#each frames as { person, x, y, width, height } (person.id)}
  <div
    class="selection"
    aria-hidden="true"
    style:--colour={colourOf(person)}
    style:translate="{x - 1}px {y - 1}px"
    style:width="{width + 1}px"
    style:height="{height + 1}px"
  >
    {#key `${person.selection?.area.top} ${person.selection?.area.left}`}
      <span class={{ inside: y - body.y < LABEL_HEIGHT }} style:line-height="{LABEL_HEIGHT}px">{person.name}</span>
    {/key}
  </div>
{/each}

<style>
  .selection {
    position: absolute;
    top: 0;
    left: 0;
    border: 2px solid var(--colour);
    background: color-mix(in srgb, var(--colour) 7%, transparent);
    pointer-events: none;
  }
  span {
    position: absolute;
    bottom: 100%;
    left: -2px;
    padding: 0 5px;
    border-radius: 4px 4px 4px 0;
    background: var(--colour);
    color: #ffffff;
    font-size: 11px;
    font-weight: 550;
    white-space: nowrap;
    /* It would hide the cell above for good. */
    animation: fade 0.4s 4s forwards;
  }
  .inside {
    top: -2px;
    bottom: auto;
    left: 100%;
    border-radius: 0 4px 4px 0;
  }
  @keyframes fade {
    to {
      opacity: 0;
    }
  }
</style>
