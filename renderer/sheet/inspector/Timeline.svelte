<!-- A lane for each evaluator. It is for the eye and the mouse: the list beside it serves the keys and screen readers. -->
<script lang="ts">
  import type { RecalculationTrace, TraceStep } from '../../../electron/api/recalculation.ts';
  import type { WorkbookState } from '../../../electron/api/workbook.ts';
  import { count } from '../../controls/quantities.ts';
  import { addressAmong } from '../model/references.ts';
  import type { Inspection } from './inspection.svelte.ts';
  import { EVALUATORS, laneName, lanesOf, ticksOf } from './timeline.ts';
  import { briefDuration, formulaOf } from './wording.ts';

  const PIXELS_PER_TICK = 80;
  const LABEL_PIXELS = 48;

  let { inspection, trace, workbook }: { inspection: Inspection; trace: RecalculationTrace; workbook: WorkbookState } =
    $props();
  let axisWidth = $state(0);

  const lanes = $derived(lanesOf(trace.steps, workbook.cpuReason === null));
  /** Without the GPU's lanes there is room to give each track its full height. */
  const isRoomy = $derived(lanes.length <= 2);
  const span = $derived(Math.max(trace.milliseconds, 0.001));
  const ticks = $derived(ticksOf(span, Math.max(2, Math.floor(axisWidth / PIXELS_PER_TICK))));
  const pixels = (milliseconds: number): number => (milliseconds / span) * axisWidth;
  const share = (milliseconds: number): string => `${(100 * milliseconds) / span}%`;

  const tipOf = (step: TraceStep): string =>
    [
      `${addressAmong(workbook.sheets, step)}: ${count(step.cells, 'cell')} in ${briefDuration(step.milliseconds)}`,
      formulaOf(step).slice(0, 200),
      ...(step.reason === null ? [] : [step.reason]),
    ].join('\n');
</script>

<div class="timeline" role="group" aria-label="Timeline">
  <div class="axis" bind:clientWidth={axisWidth} aria-hidden="true">
    {#each ticks as { at, label } (at)}
      {#if pixels(span - at) > LABEL_PIXELS}<span style:left={share(at)}>{label}</span>{/if}
    {/each}
  </div>

  <span title="Finding the cells to work out, and their order">Planning</span>
  <div class="lane" style:--color="var(--muted)"><div class="bar" style:width={share(trace.planning)}></div></div>
  <span class="busy">{briefDuration(trace.planning)}</span>

  {#each lanes as lane (laneName(lane))}
    {const { meaning, color } = $derived(EVALUATORS[lane.evaluator])}
    <span title={meaning}>{laneName(lane)}</span>
    <div
      class={['lane', isRoomy && 'roomy']}
      style:--color={color}
      style:--tracks={lane.tracks}
      role="img"
      aria-label="{laneName(lane)}: {count(lane.bars.length, 'step')}"
    >
      {#each lane.bars as { step, track }, index (index)}
        <button
          class={['bar', step === inspection.chosen && 'chosen']}
          style:--track={track}
          style:left={share(step.start)}
          style:width={share(step.milliseconds)}
          title={tipOf(step)}
          tabindex="-1"
          onclick={() => inspection.choose(step)}
        >
          {#if (isRoomy || lane.tracks === 1) && pixels(step.milliseconds) > LABEL_PIXELS}{addressAmong(
              workbook.sheets,
              step,
            )}{/if}
        </button>
      {/each}
    </div>
    <span class="busy">{lane.bars.length > 0 ? briefDuration(lane.busy) : 'idle'}</span>
  {/each}
</div>

<style>
  .timeline {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) minmax(48px, auto);
    align-content: start;
    align-items: center;
    gap: 4px 10px;
    padding: 0 14px 8px 16px;
    overflow: hidden auto;
    white-space: nowrap;
    scrollbar-width: thin;
  }
  .axis {
    position: relative;
    grid-column: 2;
    height: 24px;
    overflow: hidden;
    color: var(--muted);
    font-size: 11px;
  }
  .axis span {
    position: absolute;
    bottom: 0;
    padding-left: 4px;
    border-left: 1px solid var(--border);
  }
  .axis + span {
    grid-column: 1;
  }
  .busy {
    color: var(--muted);
    text-align: right;
  }
  .lane {
    --tracks: 1;
    position: relative;
    height: 22px;
    border-radius: 4px;
    background: var(--chrome);
  }
  .roomy {
    height: calc(22px * var(--tracks));
  }
  .bar {
    --track: 0;
    position: absolute;
    top: calc(100% * var(--track) / var(--tracks));
    min-width: 3px;
    height: calc(100% / var(--tracks));
    overflow: hidden;
    border-radius: 3px;
    background: var(--color);
    box-shadow: inset 0 0 0 0.5px var(--surface);
    color: var(--surface);
    font-size: 11px;
    font-weight: 550;
    text-align: left;
    text-indent: 6px;
    text-overflow: ellipsis;
  }
  button:hover {
    filter: brightness(1.15);
    cursor: pointer;
  }
  .chosen {
    z-index: 1;
    outline: 2px solid var(--text);
  }
</style>
