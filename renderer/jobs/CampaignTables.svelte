<!-- Who is working for a campaign, and how its tasks stand. -->
<script lang="ts">
  import type { CampaignView, TaskRow } from '../../electron/api/cluster.ts';
  import Note from '../controls/Note.svelte';
  import { figure, timeSpan } from '../controls/quantities.ts';
  import { STOP_REASONS } from './wording.ts';

  const SHOWN_NOTICES = 3;
  const STATES = { waiting: 'Waiting', running: 'Running', done: 'Done', failed: 'Failed' };

  let { campaign, isLive }: { campaign: CampaignView; isLive: boolean } = $props();
  const { workers, tasks, notices } = $derived(campaign);

  const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

  /** A worker's word that its result is the best there is stays its own. */
  function stateOf({ state, ending }: TaskRow): string {
    if (ending === 'proved') return 'Reports a proof';
    return state === 'failed' ? `Failed. ${ending!}` : (STOP_REASONS[ending ?? ''] ?? STATES[state]);
  }
</script>

{#snippet listing(label: string, heading: string[], rows: string[][])}
  <div class="card">
    <h3>{label}</h3>
    <table class="figures selectable" aria-label={label}>
      <thead>
        <tr>
          {#each heading as name (name)}<th scope="col" class={{ words: name !== 'Best' }}>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as texts, row (row)}
          <tr>
            {#each texts as text, column (column)}<td class={{ words: heading[column] !== 'Best' }}>{text}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/snippet}

{#if isLive && workers.length > 0}
  {@render listing(
    'Workers',
    ['Worker', 'Device', 'Task', 'Doing', 'Best'],
    workers.map(({ name, device, task, doing, best }) => [
      ...[name, device, capitalised(task ?? '–')],
      ...[capitalised(doing), figure(best)],
    ]),
  )}
{/if}
{#each notices.slice(-SHOWN_NOTICES) as { number, text } (number)}<Note tone="info">{text}</Note>{/each}
{#if tasks.length > 0}
  {@render listing(
    'Tasks',
    ['Task', 'Worker', 'State', 'Searched for', 'Best'],
    tasks.map((task) => [
      ...[capitalised(task.name), task.worker ?? '–', stateOf(task)],
      ...[timeSpan(task.seconds), figure(task.best)],
    ]),
  )}
{/if}

<style>
  .card {
    padding-inline: 6px;
  }
  h3 {
    margin: 0 10px 4px;
  }
  td {
    vertical-align: top;
  }
  tbody tr {
    border-top: 1px solid var(--border);
  }
</style>
