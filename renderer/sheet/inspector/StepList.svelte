<!-- The steps, slowest first. Moving through them moves the grid's selection. -->
<script lang="ts">
  import type { RecalculationTrace } from '../../../electron/api/recalculation.ts';
  import type { SheetState } from '../../../electron/api/workbook.ts';
  import { count } from '../../controls/quantities.ts';
  import { clamp } from '../model/layout.ts';
  import { addressAmong } from '../model/references.ts';
  import type { Inspection } from './inspection.svelte.ts';
  import { EVALUATORS, laneName } from './timeline.ts';
  import { briefDuration, formulaOf } from './wording.ts';

  const STRIDES = new Map([
    ['ArrowUp', -1],
    ['ArrowDown', 1],
    ['PageUp', -5],
    ['PageDown', 5],
    ['Home', -Infinity],
    ['End', Infinity],
  ]);

  let {
    inspection,
    trace,
    sheets,
  }: { inspection: Inspection; trace: RecalculationTrace; sheets: readonly SheetState[] } = $props();
  const id = $props.id();
  let list: HTMLElement;

  const steps = $derived(trace.steps.toSorted((a, b) => b.milliseconds - a.milliseconds));
  const place = $derived(inspection.chosen ? steps.indexOf(inspection.chosen) : -1);

  $effect(() => {
    if (inspection.hasKeys) list.focus();
  });
  $effect(() => {
    (list.children[place] ?? list.children[0])?.scrollIntoView({ block: 'nearest' });
  });

  const move = (by: number) => inspection.choose(steps[clamp(place + by, 0, steps.length - 1)]!);

  function onkeydown(event: KeyboardEvent) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const stride = STRIDES.get(event.key);
    if (stride !== undefined) move(stride);
    else if (event.key === 'Enter') move(0);
    if (event.key === 'Enter' || event.key === 'Escape') inspection.leave();
    // Delete is the grid's shortcut, and would clear the cells of the step.
    else if (stride === undefined && event.key !== 'Delete') return;
    event.preventDefault();
  }
</script>

<div
  bind:this={list}
  role="listbox"
  tabindex="0"
  aria-label="Steps, slowest first"
  aria-activedescendant={place < 0 ? undefined : `${id}-${place}`}
  {onkeydown}
  onfocus={() => (inspection.hasKeys = true)}
  onblur={() => (inspection.hasKeys = false)}
>
  {#each steps as step, index (index)}
    <button
      id="{id}-{index}"
      role="option"
      tabindex="-1"
      aria-selected={index === place}
      onclick={() => inspection.choose(step)}
    >
      <b class="time">{briefDuration(step.milliseconds)}</b>
      <span class="formula"><b>{addressAmong(sheets, step)}</b> {formulaOf(step)}</span>
      <span class="cells muted">{step.cells > 0 ? count(step.cells, 'cell') : 'preparing'}</span>
      <span class="lane" style:color={EVALUATORS[step.evaluator].color}>{laneName(step)}</span>
      {#if step.reason !== null}<span class="reason muted">{step.reason}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    overflow-y: auto;
    border-left: 1px solid var(--gridline);
    scrollbar-width: thin;
    container-type: inline-size;
  }
  button {
    display: grid;
    grid-template-columns: 54px minmax(0, 1fr) auto 82px;
    gap: 1px 12px;
    width: 100%;
    padding: 6px 12px;
    border-bottom: 1px solid var(--gridline);
    text-align: left;
    white-space: nowrap;
    cursor: pointer;
  }
  button:hover {
    background: var(--hover);
  }
  [aria-selected='true'],
  [aria-selected='true']:hover {
    background: var(--accent-wash);
  }
  b,
  .lane {
    font-weight: 550;
  }
  .time {
    text-align: right;
  }
  .formula {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .formula b {
    margin-right: 4px;
    color: var(--accent);
  }
  .muted {
    color: var(--muted);
  }
  .reason {
    grid-column: 2 / -1;
    white-space: normal;
  }
  @container (width < 480px) {
    button {
      grid-template-columns: 54px minmax(0, 1fr) auto;
    }
    .cells {
      display: none;
    }
  }
</style>
