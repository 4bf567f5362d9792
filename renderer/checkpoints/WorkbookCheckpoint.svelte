<script lang="ts">
  import { NOW, labelOf, type WorkbookCheckpoint } from '../../electron/api/checkpoints.ts';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { moment } from '../controls/quantities.ts';
  import Select from '../controls/Select.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import Differences from './Differences.svelte';
  import NameDialog from './NameDialog.svelte';

  interface Props {
    shell: Shell;
    checkpoint: WorkbookCheckpoint;
    checkpoints: readonly WorkbookCheckpoint[];
  }

  let { shell, checkpoint, checkpoints }: Props = $props();
  const { history, session } = $derived(shell);
  let dialog = $state<'name' | 'delete'>();

  const others = $derived(checkpoints.filter(({ id }) => id !== checkpoint.id));
  const choices = $derived({
    [NOW]: 'The workbook now',
    ...Object.fromEntries(others.map((other) => [other.id, `${labelOf(other)}, ${moment(other.time)}`])),
  });
  const other = $derived(others.find(({ id }) => id === history.against));
  const [from, to] = $derived(other && other.time < checkpoint.time ? [other, checkpoint] : [checkpoint, other]);
</script>

<header>
  <div>
    <h2>{labelOf(checkpoint)}</h2>
    <p>{moment(checkpoint.time)} · {checkpoint.name === null ? 'Name it to keep it for good' : 'Kept for good'}</p>
  </div>
  <Button
    icon="trash"
    aria-label="Delete Checkpoint"
    title="Delete this checkpoint"
    onclick={() => (dialog = 'delete')}
  />
  <Button look="outlined" onclick={() => (dialog = 'name')}>{checkpoint.name === null ? 'Name…' : 'Rename…'}</Button>
  <Button look="outlined" icon="grid" onclick={() => history.preview(checkpoint)}>Preview</Button>
  <Button look="primary" icon="history" onclick={() => history.restore(checkpoint)}>Restore</Button>
</header>

<label>
  Compare with
  <Select {choices} bind:value={() => other?.id ?? NOW, (value: string) => (history.against = value)} />
</label>

{#key `${from.id} ${to?.id}`}<Differences {session} {from} {to} />{/key}

{#if dialog === 'name'}
  <NameDialog
    title="Name the checkpoint"
    initial={checkpoint.name ?? ''}
    {others}
    onclose={(name?: string) => {
      dialog = undefined;
      if (name !== undefined) history.name(checkpoint.id, name);
    }}
  />
{:else if dialog === 'delete'}
  <Dialog
    title="Delete the checkpoint?"
    onclose={(confirmed: boolean) => {
      dialog = undefined;
      if (confirmed) history.remove(checkpoint);
    }}
  >
    <p>The workbook stays as it is, but can no longer be taken back to "{labelOf(checkpoint)}".</p>
    {#snippet buttons(cancel)}
      <Button look="outlined" onclick={cancel}>Keep</Button>
      <Button look="danger" type="submit">Delete</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  header div {
    flex: 1;
    min-width: 200px;
  }
  h2 {
    margin: 0;
    font-size: 17px;
    font-weight: 620;
  }
  h2,
  p {
    overflow-wrap: anywhere;
  }
  p {
    margin: 0;
  }
  header p {
    color: var(--muted);
  }
  label {
    display: grid;
    grid-template-columns: auto minmax(0, 320px);
    align-items: center;
    justify-content: start;
    gap: 10px;
  }
</style>
