<script lang="ts">
  import { summaryOf } from '../../electron/api/mining-desk.ts';
  import type { RecalculationReport, SheetArea } from '../../electron/api/workbook.ts';
  import { count, duration } from '../controls/quantities.ts';
  import { isGuest } from '../session/transport.ts';
  import SharingStatus from '../sharing/SharingStatus.svelte';
  import FilterStatus from '../sheet/data/FilterStatus.svelte';
  import CycleList from './CycleList.svelte';
  import PendingEdits from './PendingEdits.svelte';
  import SelectionSummary from './SelectionSummary.svelte';
  import type { Shell } from './shell.svelte.ts';
  import StatusItem from './StatusItem.svelte';
  import StatusPanel from './StatusPanel.svelte';

  let { shell }: { shell: Shell } = $props();
  const { session, sheet, actions } = $derived(shell);
  const { workbook } = $derived(session);
  const mining = $derived(summaryOf(session.mining?.miners ?? []));
  const { zoom } = $derived(sheet.cursor);

  const placement = ({ cellsBy }: RecalculationReport) =>
    [
      `GPU: ${count(cellsBy.cuda, 'cell')}`,
      `CPU, vectorised: ${count(cellsBy.cpu, 'cell')}`,
      `CPU, one at a time: ${count(cellsBy.reference, 'cell')}`,
      'Click to see where the time went.',
    ].join('\n');
</script>

<footer>
  {#if session.connection === 'revoked'}
    <StatusItem icon="warning" tone="danger" role="alert">Your link has been revoked.</StatusItem>
  {:else if session.connection === 'offline'}
    <StatusItem icon="warning" tone="danger" role="alert">Not connected. Trying again…</StatusItem>
  {:else if workbook}
    <StatusItem title={workbook.path} onclick={() => actions.run('save')}>
      <span class={['dot', workbook.draft ? 'warning' : 'good', session.unconfirmed > 0 && 'saving']}></span>
      {workbook.draft ? 'Draft, edits kept' : 'Saved'}
    </StatusItem>
  {/if}
  <PendingEdits {session} />
  {#if session.connection === 'online'}<SharingStatus {shell} />{/if}
  {#if mining}
    <StatusItem
      shrinks
      icon="cube"
      tone={mining.activity === 'mining' ? 'good' : 'muted'}
      title="Show mining"
      onclick={() => actions.run('showMining')}
    >
      <span class="reason">{mining.text}</span>
    </StatusItem>
  {/if}

  {#if workbook}
    {const { recalculation, cpuReason, cycles, notes } = $derived(workbook)}
    {#if workbook.conflicts}
      <StatusItem
        icon="warning"
        tone="warning"
        title="Go to the next conflict"
        onclick={() => actions.run('nextConflict')}
      >
        {count(workbook.conflicts, 'conflict')}
      </StatusItem>
    {/if}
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
    {#if shell.view === 'sheet'}
      <FilterStatus model={sheet} />
      <SelectionSummary model={sheet} />
      {#if zoom !== 1}
        <StatusItem icon="search" title="Zoom to 100%" onclick={() => actions.run('zoomReset')}>
          {Math.round(zoom * 100)}%
        </StatusItem>
      {/if}
    {/if}
    {#if !isGuest}<StatusItem
        title={placement(recalculation)}
        aria-expanded={sheet.inspection.isOpen && shell.view === 'sheet'}
        onclick={() => actions.run('inspector')}
      >
        <span class="figures" role="status" aria-label="Last recalculation">
          Recalculated <b>{count(recalculation.cells, 'cell')}</b> in <b>{duration(recalculation.milliseconds)}</b>
        </span>
      </StatusItem>
      {const onGpu = $derived(recalculation.backend === 'cuda')}
      <StatusItem
        shrinks
        icon={onGpu ? 'bolt' : 'chip'}
        tone={onGpu ? 'good' : 'muted'}
        title={cpuReason ?? (onGpu ? 'Show devices' : 'This recalculation was quicker on the CPU.')}
        onclick={() => actions.run('showDevices')}
      >
        <b class={{ good: onGpu }}>{onGpu ? 'GPU' : 'CPU'}</b>
        {#if cpuReason}<span class="reason">{cpuReason}</span>{/if}
      </StatusItem>{/if}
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
  .gap {
    flex: 1;
  }
  .figures {
    font-variant-numeric: tabular-nums;
  }
  b {
    color: var(--text);
    font-weight: 550;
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
  .good {
    color: var(--good);
  }
  .warning {
    color: var(--warning);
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
