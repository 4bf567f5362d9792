<script lang="ts">
  import type { CheckpointSummary, Job } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Note from '../controls/Note.svelte';
  import { detailOf } from '../jobs/detail.ts';
  import HistoryPlot from '../jobs/HistoryPlot.svelte';
  import JobHeader from '../jobs/JobHeader.svelte';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import CheckpointCard from './CheckpointCard.svelte';
  import CheckpointTable from './CheckpointTable.svelte';
  import type { Picked } from './picked.ts';

  let { shell, job, pinned = $bindable() }: { shell: Shell; job: Job; pinned?: Picked } = $props();
  const { session, jobs: board } = $derived(shell);
  const { id, title, kind } = $derived(job);
  let chosenNumber = $state<number>();
  let isDeleting = $state(false);

  const detail = detailOf(
    () => session,
    () => job,
  );
  const entries = new Answer(
    () => [job.state, job.best, Math.floor(job.seconds)],
    () => session.request('jobs.checkpoints', { id }),
  );
  const intact = $derived(
    (entries.value ?? []).flatMap(({ number, summary }): Picked[] =>
      summary ? [{ ref: { id, checkpoint: number }, title, kind, summary }] : [],
    ),
  );
  const chosen = $derived(intact.find(({ ref }) => ref.checkpoint === chosenNumber) ?? intact[0]);
  const pointsOf = ({ seconds, objective }: CheckpointSummary) =>
    objective === null ? [] : [[seconds, objective] as const];

  function closeDeleting(confirmed: boolean) {
    isDeleting = false;
    if (!confirmed) return;
    if (pinned?.ref.id === id) pinned = undefined;
    void board.perform(session.request('jobs.delete', { id }));
  }
</script>

<JobHeader {shell} {job} detail={detail.value}>
  <Button icon="trash" aria-label="Delete Job" title="Delete this job" onclick={() => (isDeleting = true)} />
</JobHeader>

{#if detail.value}
  {const { parent } = $derived(detail.value)}
  {#if parent}<Note tone="info">A branch from checkpoint {parent.checkpoint} of job {parent.id}.</Note>{/if}
  <HistoryPlot
    job={detail.value}
    marks={intact.flatMap(({ summary }) => pointsOf(summary))}
    chosen={chosen && pointsOf(chosen.summary)[0]}
    dark={shell.appearance.dark}
  />
  {#if entries.value?.length}
    <div class="pair">
      <CheckpointTable
        {kind}
        entries={entries.value}
        chosen={chosen?.ref.checkpoint}
        onchoose={(number: number) => (chosenNumber = number)}
      />
      {#if chosen}
        <CheckpointCard
          {shell}
          job={detail.value}
          checkpoint={chosen}
          bind:pinned
          onuse={() => (chosenNumber = chosen.ref.checkpoint)}
        />
      {/if}
    </div>
  {/if}
{/if}

{#if isDeleting}
  <Dialog title="Delete the job?" onclose={closeDeleting}>
    <p>The job on {title || id} and all its checkpoints will be gone for good.</p>
    {#snippet buttons(cancel)}
      <Button look="outlined" onclick={cancel}>Keep</Button>
      <Button look="danger" type="submit">Delete</Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .pair {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 14px;
  }
  @container (width > 820px) {
    .pair {
      grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    }
  }
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
