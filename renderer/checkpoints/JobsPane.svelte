<script lang="ts">
  import type { Snippet } from 'svelte';
  import { JOB_STATES, type Job } from '../../electron/api/jobs.ts';
  import Empty from '../controls/Empty.svelte';
  import Select from '../controls/Select.svelte';
  import SplitView from '../controls/SplitView.svelte';
  import JobList from '../jobs/JobList.svelte';
  import { inWords } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import JobCheckpoints from './JobCheckpoints.svelte';
  import type { Picked } from './picked.ts';

  const STATES = { '': 'Any state', ...Object.fromEntries(JOB_STATES.map((state) => [state, inWords(state)])) };

  let { shell, heading }: { shell: Shell; heading: Snippet } = $props();
  const board = $derived(shell.jobs);
  let search = $state('');
  let wantedState = $state('');
  /** The checkpoint that others are compared with, whichever job they belong to. */
  let pinned = $state.raw<Picked>();

  function matches({ id, kind, title, state }: Job): boolean {
    const text = `${id} ${kind} ${title}`.toLowerCase();
    const words = search.toLowerCase().split(' ');
    return ['', state].includes(wantedState) && words.every((word) => text.includes(word));
  }
  const found = $derived(board.jobs?.filter(matches) ?? []);
</script>

<SplitView label="Checkpoints">
  {#snippet side()}
    {@render heading()}
    <header>
      <input
        class="box"
        type="search"
        aria-label="Filter jobs"
        placeholder="Filter by name or id"
        bind:value={search}
      />
      <Select aria-label="Filter by state" choices={STATES} bind:value={wantedState} />
    </header>
    <div class="jobs">
      <JobList {board} jobs={found} />
      {#if found.length === 0 && board.selected}<p>No job matches.</p>{/if}
    </div>
  {/snippet}
  {#if board.selected}
    {#key board.selected.id}<JobCheckpoints {shell} job={board.selected} bind:pinned />{/key}
  {:else if board.jobs}
    <Empty icon="history" title="No jobs yet">
      Each job keeps its improvements here, to be compared, exported, resumed or branched from.
    </Empty>
  {/if}
</SplitView>

<style>
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 116px;
    gap: 10px 8px;
    padding: 0 20px 10px;
  }
  .jobs {
    flex: 1;
    padding: 0 10px 10px;
    overflow-y: auto;
  }
  p {
    color: var(--muted);
    text-align: center;
  }
</style>
