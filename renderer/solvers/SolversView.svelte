<script lang="ts">
  import { hasEnded } from '../../electron/api/jobs.ts';
  import Empty from '../controls/Empty.svelte';
  import SplitView from '../controls/SplitView.svelte';
  import JobList from '../jobs/JobList.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import CoveringPanel from './CoveringPanel.svelte';
  import IsingPanel from './IsingPanel.svelte';
  import LiveJob from './LiveJob.svelte';

  const RECENT_JOBS = 6;
  const KINDS = { ising: 'Ising', covering: 'Covering' };

  let { shell }: { shell: Shell } = $props();
  const { drafts } = $derived(shell);
  const board = $derived(shell.jobs);
  const recent = $derived(board.jobs?.filter(({ state }, index) => index < RECENT_JOBS || !hasEnded(state)) ?? []);
</script>

<SplitView label="Solvers">
  {#snippet side()}
    <header>
      <h1>Solvers</h1>
      <div role="radiogroup" aria-label="Kind of problem">
        {#each Object.entries(KINDS) as [kind, name] (kind)}
          <label><input type="radio" name="kind" value={kind} bind:group={drafts.kind} />{name}</label>
        {/each}
      </div>
    </header>
    {#if drafts.kind === 'ising'}<IsingPanel {shell} />{:else}<CoveringPanel {shell} />{/if}
  {/snippet}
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
      {drafts.kind === 'ising'
        ? 'Choose a file and press Solve. The algorithm and temperatures are picked for you, and each improvement is saved as it is found.'
        : 'Describe a space and press Search. Each improvement is verified, compared with the published tables, and saved.'}
    </Empty>
  {/if}
</SplitView>

<style>
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 18px 20px 10px;
  }
  [role='radiogroup'] {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: var(--hover);
  }
  label {
    position: relative;
    padding: 3px 14px;
    border-radius: 6px;
    color: var(--muted);
    font-weight: 520;
  }
  label:has(:checked) {
    background: var(--raised);
    box-shadow: 0 0 0 1px var(--border);
    color: var(--text);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
  }
  .card {
    padding: 12px 8px 8px;
  }
  h3 {
    margin: 0 10px 6px;
  }
</style>
