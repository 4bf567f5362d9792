<script lang="ts">
  import type { Job } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import FactList from '../controls/FactList.svelte';
  import CampaignTables from '../jobs/CampaignTables.svelte';
  import { detailOf } from '../jobs/detail.ts';
  import DistributionPlot from '../jobs/DistributionPlot.svelte';
  import HistoryPlot from '../jobs/HistoryPlot.svelte';
  import JobHeader from '../jobs/JobHeader.svelte';
  import { factsInWords } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import LiveDrawing from './LiveDrawing.svelte';

  let { shell, job }: { shell: Shell; job: Job } = $props();
  const { dark } = $derived(shell.appearance);
  const detail = detailOf(
    () => shell.session,
    () => job,
  );
</script>

<JobHeader {shell} {job} detail={detail.value}>
  <Button
    icon="history"
    aria-label="Show its checkpoints"
    title="Show its checkpoints"
    onclick={() => (shell.view = 'checkpoints')}
  />
</JobHeader>
{#if detail.value}
  {const { problem, plan, counters, settings, distribution, campaign } = $derived(detail.value)}
  {const { lowerBound, upperBound, boundsFrom, ...posed } = $derived(problem)}
  {const isFlat = $derived(/^\d+x\d+$/.test(String(problem.axes)))}
  {const isSampled = $derived(job.kind === 'ising' && !plan.isCampaign)}
  {#if campaign}<CampaignTables {campaign} isLive={job.state === 'running'} />{/if}
  <div class={['plots', { paired: isSampled || isFlat }]}>
    <HistoryPlot job={detail.value} closeUp height={isFlat ? 330 : undefined} {dark} />
    {#if isFlat}
      <LiveDrawing session={shell.session} {job} {dark} />
    {:else if isSampled}
      <DistributionPlot {distribution} {dark} />
    {/if}
  </div>
  <div class="card">
    <FactList facts={factsInWords({ ...posed, ...plan.facts, ...counters, seed: Number(settings.seed) })} />
  </div>
{/if}

<style>
  .plots {
    display: grid;
    gap: 14px;
  }
  @container (width > 720px) {
    .paired {
      grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
    }
  }
</style>
