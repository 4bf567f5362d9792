<script lang="ts">
  import { hasEnded } from '../../electron/api/jobs.ts';
  import Empty from '../controls/Empty.svelte';
  import SplitView from '../controls/SplitView.svelte';
  import JobList from '../jobs/JobList.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import LiveJob from './LiveJob.svelte';
  import SolveForm from './SolveForm.svelte';

  const RECENT_JOBS = 6;

  let { shell }: { shell: Shell } = $props();
  const board = $derived(shell.jobs);
  const recent = $derived(board.jobs?.filter(({ state }, index) => index < RECENT_JOBS || !hasEnded(state)) ?? []);
</script>

<SplitView label="Solvers">
  {#snippet side()}<SolveForm {shell} />{/snippet}
  {#if board.selected}
    {#key board.selected.id}<LiveJob {shell} job={board.selected} />{/key}
    {#if recent.length > 1}
      <div class="card">
        <h3>Queue and recent jobs</h3>
        <JobList {board} jobs={recent} />
      </div>
    {/if}
  {:else if board.jobs}
    <Empty icon="graph" title="Nothing solved yet">
      Choose a file and press Solve. The algorithm and temperatures are picked for you, and each improvement is saved as
      it is found.
    </Empty>
  {/if}
</SplitView>

<style>
  .card {
    padding: 12px 8px 8px;
  }
  h3 {
    margin: 0 10px 6px;
  }
</style>
