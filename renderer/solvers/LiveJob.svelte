<script lang="ts">
  import type { Job } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import FactList from '../controls/FactList.svelte';
  import { detailOf } from '../jobs/detail.ts';
  import DistributionPlot from '../jobs/DistributionPlot.svelte';
  import HistoryPlot from '../jobs/HistoryPlot.svelte';
  import JobHeader from '../jobs/JobHeader.svelte';
  import { factsInWords } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';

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
  {const { problem, plan, counters, settings, distribution } = $derived(detail.value)}
  <div class="plots">
    <HistoryPlot job={detail.value} closeUp {dark} />
    <DistributionPlot {distribution} {dark} />
  </div>
  <div class="card">
    <FactList facts={factsInWords({ ...problem, ...plan.facts, ...counters, seed: Number(settings.seed) })} />
  </div>
{/if}

<style>
  .plots {
    display: grid;
    gap: 14px;
  }
  @container (width > 720px) {
    .plots {
      grid-template-columns: minmax(0, 4fr) minmax(0, 3fr);
    }
  }
</style>
