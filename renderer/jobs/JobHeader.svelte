<!-- A job's name, its best, how far it is, and what can be done with it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { standingOf } from '../../electron/api/covering-job.ts';
  import type { ComputeOptions } from '../../electron/api/devices.ts';
  import { hasEnded, isActive, type Job, type JobDetail, type Started } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import MenuButton from '../controls/MenuButton.svelte';
  import Meter from '../controls/Meter.svelte';
  import Note from '../controls/Note.svelte';
  import { figure, timeSpan } from '../controls/quantities.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import ExportButton from './ExportButton.svelte';
  import QueueRetry from './QueueRetry.svelte';
  import StateBadge from './StateBadge.svelte';
  import { BACKEND_NAMES, STOP_REASONS, inWords } from './wording.ts';

  const EXTENSIONS = { '10 Seconds': 10, '1 Minute': 60, '10 Minutes': 600, '1 Hour': 3600 };

  let { shell, job, detail, children }: { shell: Shell; job: Job; detail?: JobDetail; children?: Snippet } = $props();
  const { request } = $derived(shell.session);
  const { id, title, state: jobState, best, backend } = $derived(job);
  let isAsking = $state(false);

  const foundAt = $derived(detail?.history.at(-1)?.[0]);
  const standing = $derived(
    detail && best !== null ? standingOf(best, { ...detail.problem, ...detail.counters }) : undefined,
  );
  const isUnbeatable = $derived(standing === 'minimum' || standing === 'maximum');
  const where = $derived(detail?.plan.facts.queue ? 'Workers' : backend ? BACKEND_NAMES[backend] : '–');
  const longer = $derived(
    Object.entries(EXTENSIONS).map(([label, seconds]) => ({
      label,
      run: () => void ask(request('jobs.resume', { id, seconds })),
    })),
  );

  async function ask(command: Promise<Started | null>) {
    isAsking = true;
    await shell.jobs.perform(command);
    isAsking = false;
  }
</script>

{#snippet stat(term: string, value: string, hint?: string)}
  <div title={hint}>
    <dt>{term}</dt>
    <dd aria-label={term}>{value}</dd>
  </div>
{/snippet}

<article class="card" aria-label="Job">
  <header>
    <h2 {title}>{title || 'Job'}</h2>
    <span role="status" aria-label="State"><StateBadge state={jobState} /></span>
    <span class="id selectable" title="Its id on the command line">{id}</span>
    <fieldset disabled={isAsking}>
      {#if isActive(jobState)}
        <Button look="outlined" icon="pause" onclick={() => ask(request('jobs.pause', { id }))}>Pause</Button>
      {:else if jobState === 'finished'}
        {#if !isUnbeatable}<MenuButton label="Run Longer" icon="play" groups={[longer]} />{/if}
      {:else if backend}
        <Button
          look={hasEnded(jobState) ? 'outlined' : 'primary'}
          icon="play"
          onclick={() => ask(request('jobs.resume', { id }))}
        >
          Resume
        </Button>
      {/if}
      {#if !hasEnded(jobState)}
        <Button
          look="outlined"
          icon="stop"
          title="End the job and keep its best"
          onclick={() => ask(request('jobs.cancel', { id }))}
        >
          Cancel
        </Button>
      {/if}
      {#if best !== null}<ExportButton {shell} {job} checkpoint={{ id }} />{/if}
      {@render children?.()}
    </fieldset>
  </header>
  <dl class="selectable">
    {#if job.kind === 'covering'}
      {@render stat('Words', figure(best), 'Of the best code, which the verifier has passed')}
      {#if standing}{@render stat('Standing', inWords(standing))}{/if}
    {:else if job.kind === 'cells'}
      {@render stat('Words', figure(best), 'Of all cells together. One with no code yet counts as the trivial code.')}
      {@render stat('Cells done', detail ? `${detail.counters.tasksDone ?? 0} of ${detail.problem.cellCount}` : '–')}
    {:else}
      {@render stat('Best objective', figure(best))}
      {@render stat('Goal', detail ? (detail.plan.sense === 'max' ? 'Maximum' : 'Minimum') : '–')}
    {/if}
    {@render stat('Found after', foundAt === undefined ? '–' : timeSpan(foundAt))}
    {@render stat('Searched for', timeSpan(job.seconds))}
    {@render stat('Device', where, detail?.plan.cpuReason ?? undefined)}
    {#if detail?.stopped}{@render stat('Ending', STOP_REASONS[detail.stopped] ?? detail.stopped)}{/if}
  </dl>
  {#if job.error !== null}
    <Note tone="problem">{job.error}</Note>
    {#if detail?.compute?.spread?.queue !== undefined}
      <QueueRetry
        compute={detail.compute}
        onresume={(compute: ComputeOptions) => void ask(request('jobs.resume', { id, compute }))}
      />
    {/if}
  {:else if jobState === 'queued' && shell.jobs.jobs?.some((other) => other.state === 'running' && other.id !== id)}
    <Note tone="info">The {where} runs one job at a time. This one starts when those ahead of it end or pause.</Note>
  {:else if job.yielding}
    <Note tone="info">{job.yielding.reason} The job gives way with its clock stopped, and goes on by itself.</Note>
  {:else if !hasEnded(jobState)}
    <Meter label="Progress" fraction={job.fraction} />
  {/if}
</article>

<style>
  article {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
  }
  header,
  fieldset {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  h2 {
    max-width: 100%;
    margin: 0;
    overflow: hidden;
    font-size: 16px;
    font-weight: 620;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .id,
  dt {
    color: var(--muted);
    font-size: 12px;
  }
  .id {
    flex: 1;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 10px 24px;
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  dl > div {
    min-width: 92px;
  }
  dd {
    margin: 0;
    font-size: 15px;
    font-weight: 540;
    line-height: 34px;
  }
  dl > :first-child dd {
    min-width: 150px;
    font-size: 28px;
    font-weight: 640;
    letter-spacing: -0.015em;
  }
</style>
