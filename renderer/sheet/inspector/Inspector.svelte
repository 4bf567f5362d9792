<!-- Where the time of the last recalculation went. -->
<script lang="ts">
  import type { WorkbookState } from '../../../electron/api/workbook.ts';
  import Button from '../../controls/Button.svelte';
  import { count } from '../../controls/quantities.ts';
  import type { Inspection } from './inspection.svelte.ts';
  import StepList from './StepList.svelte';
  import Timeline from './Timeline.svelte';
  import { briefDuration } from './wording.ts';

  let { inspection, workbook }: { inspection: Inspection; workbook: WorkbookState } = $props();
  const { trace } = $derived(inspection);

  $effect(() => inspection.follow());
</script>

<aside aria-label="Recalculation inspector" aria-busy={!trace}>
  <header>
    <h2>Last recalculation</h2>
    <p>
      {#if trace && trace.steps.length > 0}
        {count(trace.steps.length + trace.omittedSteps, 'step')} in {briefDuration(
          trace.milliseconds,
        )}{#if trace.omittedSteps > 0}; the slowest {trace.steps.length} are shown{/if}
      {/if}
    </p>
    <Button icon="close" aria-label="Close the inspector" title="Close (Alt+I)" onclick={() => inspection.toggle()} />
  </header>
  {#if trace && trace.steps.length > 0}
    <div class="panes">
      <Timeline {inspection} {trace} {workbook} />
      <StepList {inspection} {trace} sheets={workbook.sheets} />
    </div>
  {:else if trace}
    <p class="empty">No formula had to be worked out. Change a cell that formulas read, and see where the time goes.</p>
  {/if}
</aside>

<style>
  aside {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: clamp(150px, 34vh, 340px);
    border-top: 1px solid var(--border);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    contain: size layout paint;
    scrollbar-color: var(--thumb) transparent;
  }
  header {
    display: flex;
    align-items: center;
    gap: 10px;
    height: 34px;
    padding: 0 8px 0 16px;
    color: var(--muted);
    white-space: nowrap;
  }
  h2 {
    margin: 0;
    color: var(--text);
    font-size: 13px;
    font-weight: 600;
  }
  p {
    flex: 1;
    margin: 0;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .panes,
  .empty {
    border-top: 1px solid var(--gridline);
    background: var(--surface);
  }
  .panes {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 1fr);
  }
  .empty {
    display: grid;
    place-items: center;
    padding: 16px;
    color: var(--muted);
    text-align: center;
  }
</style>
