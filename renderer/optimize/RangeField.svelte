<!-- Cells that are typed, or picked by pointing at the grid. While it is empty, a click in the grid fills it. -->
<script lang="ts">
  import type { ModelField } from '../../electron/api/optimize.ts';
  import Icon from '../controls/Icon.svelte';
  import { colorOf } from './layers.ts';
  import type { Models } from './models.svelte.ts';
  import { isInGrid, type Picking } from './picking.svelte.ts';

  interface Props {
    models: Models;
    picking: Picking;
    field: ModelField;
    label: string;
    value: string;
    placeholder: string;
    onchange: (text: string) => void;
  }

  let { models, picking, field, label, value, placeholder, onchange }: Props = $props();
  let input: HTMLInputElement;
  /** The focus that comes back after a pick would scroll to the cells that the field had before. */
  let hasPicked = false;
  const isPicking = $derived(picking.current?.field === field);
  const isWrong = $derived(models.fields[field]?.problem !== undefined);

  function pick() {
    picking.begin({
      field,
      end(text) {
        if (text !== undefined && text !== value) onchange(text);
        hasPicked = true;
        input.focus();
        hasPicked = false;
      },
    });
  }

  function onpointerdowncapture({ target }: PointerEvent) {
    if (document.activeElement === input && input.value === '' && isInGrid(target)) pick();
  }
</script>

<svelte:window {onpointerdowncapture} />

<div class={{ isPicking }} style:--own="var(--reference-{colorOf(field)})">
  <input
    bind:this={input}
    class="box"
    data-field={field}
    value={isPicking ? models.selection : value}
    {placeholder}
    maxlength="8192"
    aria-label={label}
    aria-invalid={isWrong && !isPicking}
    aria-describedby={isWrong ? `problem-${field.replace(' ', '-')}` : undefined}
    spellcheck="false"
    autocomplete="off"
    onfocus={() => !hasPicked && models.reveal(field)}
    onchange={() => onchange(input.value.trim())}
  />
  <button
    type="button"
    aria-label="Point at the grid for {label.toLowerCase()}"
    aria-pressed={isPicking}
    title="Point at the grid"
    onclick={() => (isPicking ? picking.end(true) : pick())}
  >
    <Icon name="pointAt" size={14} />
  </button>
</div>

<style>
  div {
    position: relative;
    min-width: 0;
  }
  input {
    padding-right: 26px;
    box-shadow: inset 3px 0 var(--own);
    text-overflow: ellipsis;
  }
  .isPicking input {
    border: 1px dashed var(--own);
    background: color-mix(in srgb, var(--own) 12%, var(--surface));
  }
  button {
    position: absolute;
    inset: 3px 3px 3px auto;
    display: grid;
    place-content: center;
    width: 22px;
    border-radius: 4px;
    color: var(--muted);
  }
  button:enabled:hover,
  .isPicking button {
    background: var(--hover);
    color: var(--own);
  }
</style>
