<!-- A job from its start to its answer, and what to do with that. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { isActive, type Job } from '../../electron/api/jobs.ts';
  import type { EngineName } from '../../electron/api/optimize-job.ts';
  import Badge from '../controls/Badge.svelte';
  import Button from '../controls/Button.svelte';
  import Meter from '../controls/Meter.svelte';
  import Note from '../controls/Note.svelte';
  import { timeSpan } from '../controls/quantities.ts';
  import { detailOf } from '../jobs/detail.ts';
  import HistoryPlot from '../jobs/HistoryPlot.svelte';
  import { BACKEND_NAMES } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import type { Attempt } from './attempt.svelte.ts';
  import Linked from './Linked.svelte';
  import { verdictOn } from './verdict.ts';
  import Violations from './Violations.svelte';
  import { ENGINE_NAMES, brief } from './wording.ts';

  const LONGER_SECONDS = 60;

  let { shell, attempt, job }: { shell: Shell; attempt: Attempt; job: Job } = $props();
  const { session, sheet: grid, optimizer, jobs } = $derived(shell);
  const home = $derived(grid.cursor.sheets.find(({ id }) => id === attempt.origin.sheet)?.name);
  const detail = detailOf(
    () => session,
    () => job,
  );
  const isRunning = $derived(isActive(job.state));
  const stoppedAt = $derived(isRunning ? undefined : job.seconds);
  const isDeriving = $derived(detail.value?.counters.stage === 'deriving');
  const { title, tone, text, objective } = $derived(verdictOn(attempt, job, isDeriving));
  const goalCell = $derived(
    attempt.isStale || (attempt.trial && !attempt.isAsSolved) ? undefined : detail.value?.problem.objectiveCell,
  );
  const failures = $derived(attempt.trial && attempt.isStale ? undefined : (attempt.trial ?? attempt.answer));
  const canImprove = $derived(['feasible', 'unknown'].includes(attempt.answer?.status ?? 'unknown'));

  $effect(() => {
    const seconds = stoppedAt;
    untrack(() => attempt.followJob(seconds));
  });

  function resume() {
    const seconds = job.state === 'finished' ? LONGER_SECONDS : undefined;
    void jobs.perform(session.request('jobs.resume', { id: job.id, seconds }));
  }

  function showCheckpoints() {
    jobs.select(job.id);
    shell.history.tab = 'jobs';
    shell.view = 'checkpoints';
  }
</script>

{#snippet sentence(text: string)}<Linked {grid} {home} {text} />{/snippet}

<div class="form-body">
  <article class="card selectable" aria-label="Outcome">
    <header>
      <span role="status" aria-label="Status"><Badge {tone}>{title}</Badge></span>
      <small>{timeSpan(job.seconds)}</small>
    </header>
    {#if typeof objective === 'number' && optimizer.models.model.objective?.cell}
      <p>
        <output aria-label="Objective" aria-live="off">{brief(objective)}</output>
        {#if goalCell}<small>in {@render sentence(String(goalCell))}</small>{/if}
      </p>
    {/if}
    {#if text}<p>{@render sentence(text)}</p>{/if}
    {#if isRunning}<Meter label="Progress" fraction={job.fraction} />{/if}
    {#if failures && failures.violationCount > 0}
      <Violations {grid} {home} violations={failures.violations} violationCount={failures.violationCount} />
    {/if}
  </article>
  {#each [job.error, attempt.problem] as problem, index (index)}
    {#if problem}<Note tone="problem">{@render sentence(problem)}</Note>{/if}
  {/each}
  <div class="more">
    <Button icon="history" onclick={showCheckpoints}>Checkpoints</Button>
    {#if !isRunning && canImprove}
      <Button icon="play" disabled={attempt.isBusy} onclick={resume}>
        {job.state === 'finished' ? 'Search a Minute More' : 'Resume'}
      </Button>
    {/if}
  </div>
  {#if detail.value?.plan.facts.engine}
    {const { plan, history } = $derived(detail.value)}
    {#if isRunning || history.length > 0}
      <HistoryPlot job={detail.value} height={150} dark={shell.appearance.dark} />
    {/if}
    <article class="card selectable" aria-label="Engine">
      <h3 title={plan.cpuReason}>
        {ENGINE_NAMES[plan.facts.engine as EngineName]} on the {BACKEND_NAMES[plan.backend]}
      </h3>
      <p>{@render sentence(String(plan.facts.reason))}</p>
    </article>
  {/if}
  {#each attempt.origin.notes as note, index (index)}<Note tone="info">{@render sentence(note)}</Note>{/each}
</div>

<fieldset class="form-footer" disabled={attempt.isBusy}>
  {#if isRunning}
    <Button
      look="outlined"
      icon="stop"
      title="End the search, and see the best so far"
      onclick={() => jobs.perform(session.request('jobs.cancel', { id: job.id }))}
    >
      Stop
    </Button>
  {:else if attempt.trial && (attempt.holds || attempt.isStale)}
    <Button look="outlined" onclick={() => optimizer.discard()}>Discard</Button>
    <Button look="outlined" onclick={() => (attempt.isPreviewed ? attempt.endPreview() : attempt.preview())}>
      {attempt.isPreviewed ? 'Hide Preview' : 'Preview'}
    </Button>
    <Button look="primary" icon="check" onclick={() => optimizer.keep()}>Keep</Button>
  {:else}
    <Button look="outlined" onclick={() => optimizer.discard()}>Back to the Model</Button>
  {/if}
</fieldset>

<style>
  article {
    display: grid;
    gap: 8px;
    padding: 12px 16px;
  }
  header,
  .more {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  output {
    font-size: 24px;
    font-weight: 620;
    font-variant-numeric: tabular-nums;
    letter-spacing: -0.01em;
  }
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  small,
  h3 + p {
    color: var(--muted);
  }
  .more {
    margin-block: -4px;
  }
  fieldset {
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
</style>
