<script lang="ts">
  import { cellCount, height, width } from '../../electron/api/grid.ts';
  import type { RecalculationReport, SheetArea } from '../../electron/api/workbook.ts';
  import Icon from '../controls/Icon.svelte';
  import { count, duration } from '../controls/quantities.ts';
  import CycleList from './CycleList.svelte';
  import type { Shell } from './shell.svelte.ts';
  import StatusPanel from './StatusPanel.svelte';

  let { shell }: { shell: Shell } = $props();
  const { session, sheet, actions } = $derived(shell);
  const { workbook } = $derived(session);
  const { area } = $derived(sheet.cursor);

  const placement = ({ cellsBy }: RecalculationReport) =>
    [
      `GPU: ${count(cellsBy.cuda, 'cell')}`,
      `CPU, vectorised: ${count(cellsBy.cpu, 'cell')}`,
      `CPU, one at a time: ${count(cellsBy.reference, 'cell')}`,
    ].join('\n');
</script>

<footer>
  {#if session.connection === 'offline'}
    <span class="item danger" role="alert"><Icon name="warning" size={14} />Not connected. Trying again…</span>
  {:else if workbook}
    <button class="item" title={workbook.path} onclick={() => actions.run('save')}>
      <span class={['dot', workbook.draft ? 'warning' : 'good', session.unconfirmed > 0 && 'saving']}></span>
      {workbook.draft ? 'Draft, edits kept' : 'Saved'}
    </button>
  {/if}

  {#if workbook}
    {const { recalculation, cpuReason, cycles, notes } = $derived(workbook)}
    {#if cycles.length > 0}
      <StatusPanel icon="warning" tone="danger" label={count(cycles.length, 'circular reference')}>
        {#snippet children(close: () => void)}
          <CycleList
            {workbook}
            onchoose={(cell: SheetArea) => {
              close();
              shell.view = 'sheet';
              sheet.navigation.goTo(cell);
            }}
          />
        {/snippet}
      </StatusPanel>
    {/if}
    {#if notes.length > 0}
      <StatusPanel icon="info" tone="muted" label={count(notes.length, 'file note')}>
        <ul class="selectable">
          {#each notes as note, index (index)}<li>{note}</li>{/each}
        </ul>
      </StatusPanel>
    {/if}

    <span class="gap"></span>
    {#if cellCount(area) > 1 && shell.view === 'sheet'}
      <span class="item">{count(height(area), 'row')} × {count(width(area), 'column')}</span>
    {/if}
    <span class="item figures" role="status" aria-label="Last recalculation" title={placement(recalculation)}>
      Recalculated <b>{count(recalculation.cells, 'cell')}</b> in <b>{duration(recalculation.milliseconds)}</b>
    </span>
    <button
      class={['item', 'backend', recalculation.backend === 'cuda' && 'good']}
      title={cpuReason ??
        (recalculation.backend === 'cpu' ? 'This recalculation was quicker on the CPU.' : 'Show devices')}
      onclick={() => actions.run('showDevices')}
    >
      <Icon name={recalculation.backend === 'cuda' ? 'bolt' : 'chip'} size={14} />
      <b>{recalculation.backend === 'cuda' ? 'GPU' : 'CPU'}</b>
      {#if cpuReason}<span class="reason">{cpuReason}</span>{/if}
    </button>
  {/if}
</footer>

<style>
  footer {
    display: flex;
    align-items: center;
    gap: 2px;
    height: 27px;
    padding: 0 8px;
    border-top: 1px solid var(--border);
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  .item {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    height: 22px;
    padding: 0 8px;
    border-radius: 5px;
  }
  button.item:hover {
    background: var(--hover);
  }
  .gap {
    flex: 1;
  }
  .figures {
    gap: 4px;
    font-variant-numeric: tabular-nums;
  }
  b {
    color: var(--text);
    font-weight: 550;
  }
  .backend {
    flex: 0 1 auto;
    min-width: 62px;
    max-width: 34vw;
  }
  .reason {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .dot {
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: currentColor;
  }
  .good,
  .good b {
    color: var(--good);
  }
  .warning {
    color: var(--warning);
  }
  .danger {
    color: var(--danger);
  }
  .saving {
    opacity: 0.3;
    transition: opacity 0.1s 0.15s;
  }
  ul {
    display: grid;
    gap: 6px;
    margin: 0;
    padding: 0 0 0 16px;
    overflow-wrap: anywhere;
  }
</style>
