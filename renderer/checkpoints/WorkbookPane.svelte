<script lang="ts">
  import { onDestroy, type Snippet } from 'svelte';
  import { NOW, labelOf } from '../../electron/api/checkpoints.ts';
  import type { WorkbookState } from '../../electron/api/workbook.ts';
  import Badge from '../controls/Badge.svelte';
  import Button from '../controls/Button.svelte';
  import Empty from '../controls/Empty.svelte';
  import Note from '../controls/Note.svelte';
  import { bytes, moment } from '../controls/quantities.ts';
  import SplitView from '../controls/SplitView.svelte';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import NameDialog from './NameDialog.svelte';
  import WorkbookCheckpoint from './WorkbookCheckpoint.svelte';

  let { shell, workbook, heading }: { shell: Shell; workbook: WorkbookState; heading: Snippet } = $props();
  const { session, history } = $derived(shell);
  let isNaming = $state(false);

  const listing = new Answer(
    () => [workbook.revision, history.changes],
    () => session.request('checkpoints.list', {}),
  );
  const checkpoints = $derived(listing.value?.checkpoints ?? []);
  const chosen = $derived(checkpoints.find(({ id }) => id === history.chosen) ?? checkpoints[0]);

  onDestroy(() => {
    if (!session.preview) session.request('checkpoints.release', {}).catch(console.warn);
  });
</script>

<SplitView label="Checkpoints">
  {#snippet side()}
    {@render heading()}
    <div class="new">
      <Button look="outlined" icon="plus" onclick={() => (isNaming = true)}>New Checkpoint…</Button>
    </div>
    <ul aria-label="Checkpoints of {workbook.title}">
      {#each checkpoints as checkpoint (checkpoint.id)}
        <li>
          <button aria-current={checkpoint === chosen} onclick={() => (history.chosen = checkpoint.id)}>
            <b class={{ named: checkpoint.name !== null }}>{labelOf(checkpoint)}</b>
            {#if checkpoint.adopted}<Badge tone="muted">Merged in</Badge>{/if}
            <small>{moment(checkpoint.time)}</small>
          </button>
        </li>
      {/each}
    </ul>
    {#if listing.value}
      <footer>
        <span>{workbook.title} · {bytes(listing.value.bytes)}</span>
        <Button title="Shrink the file, keeping every checkpoint" onclick={() => history.compact()}>Compact</Button>
      </footer>
    {/if}
  {/snippet}
  {#if listing.problem}
    <Note tone="problem">{listing.problem}</Note>
  {:else if chosen}
    <WorkbookCheckpoint {shell} checkpoint={chosen} {checkpoints} />
  {:else if listing.value}
    <Empty icon="history" title="No checkpoints yet">
      One is taken every ten minutes while you edit, and before a merge or a restore. Named ones are kept for good.
    </Empty>
  {/if}
</SplitView>

{#if isNaming}
  <NameDialog
    title="New checkpoint"
    others={checkpoints}
    onclose={(name?: string) => {
      isNaming = false;
      if (name !== undefined) history.name(NOW, name);
    }}
  />
{/if}

<style>
  .new {
    display: grid;
    padding: 0 20px 10px;
  }
  ul {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 2px;
    margin: 0;
    padding: 2px 10px 10px;
    overflow-y: auto;
    list-style: none;
  }
  li button {
    display: flex;
    align-items: center;
    gap: 8px;
    width: 100%;
    padding: 8px 10px;
    border-radius: 8px;
    text-align: left;
  }
  li button:hover {
    background: var(--hover);
  }
  li button[aria-current='true'] {
    background: var(--accent-wash);
  }
  b,
  span {
    flex: 1;
    overflow: hidden;
    font-weight: inherit;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .named {
    font-weight: 600;
  }
  small,
  span {
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  footer {
    display: flex;
    align-items: center;
    padding: 6px 12px 6px 20px;
    border-top: 1px solid var(--border);
  }
</style>
