<!-- One checkpoint: what it holds, or how it compares with the pinned one, and what can be done from it. -->
<script lang="ts">
  import { isActive, type JobDetail } from '../../electron/api/jobs.ts';
  import { OPTIMIZE_KIND } from '../../electron/api/optimize-job.ts';
  import Button from '../controls/Button.svelte';
  import FactList from '../controls/FactList.svelte';
  import Note from '../controls/Note.svelte';
  import ExportButton from '../jobs/ExportButton.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import BranchDialog from '../solvers/BranchDialog.svelte';
  import Comparison from './Comparison.svelte';
  import { factsOf, type Picked } from './picked.ts';
  import Solution from './Solution.svelte';

  interface Props {
    shell: Shell;
    job: JobDetail;
    checkpoint: Picked;
    pinned?: Picked;
    /** The user has settled on this checkpoint, so a newer one should not take its place. */
    onuse: () => void;
  }

  let { shell, job, checkpoint, pinned = $bindable(), onuse }: Props = $props();
  const { session, jobs: board } = $derived(shell);
  const { ref } = $derived(checkpoint);
  const other = $derived(pinned?.ref.id === ref.id && pinned.ref.checkpoint === ref.checkpoint ? undefined : pinned);
  const hasSettings = $derived(job.kind !== OPTIMIZE_KIND);
  let isBranching = $state(false);

  function branch() {
    if (hasSettings) isBranching = true;
    else void shell.jobs.perform(shell.session.request('jobs.branch', { ...ref, settings: {} }));
  }
</script>

<article class="card" aria-label="Checkpoint" onpointerdown={onuse} onfocusin={onuse}>
  <h3>Checkpoint {ref.checkpoint}</h3>
  <div class="buttons">
    <Button
      look="outlined"
      icon="play"
      title="Go on with this job from here. It keeps its best."
      disabled={isActive(job.state)}
      onclick={() => board.perform(session.request('jobs.resume', ref))}
    >
      Resume from Here
    </Button>
    <Button look="outlined" icon="branch" title="Start a new job from here" onclick={branch}>
      {hasSettings ? 'Branch…' : 'Branch'}
    </Button>
    <Button look="outlined" onclick={() => (pinned = pinned ? undefined : checkpoint)}>
      {pinned ? 'Stop Comparing' : 'Compare'}
    </Button>
    <ExportButton {shell} {job} checkpoint={ref} />
  </div>
  {#if other}
    <Comparison {session} first={other} second={checkpoint} />
  {:else}
    {#if pinned}<Note tone="info">Choose the checkpoint to compare it with, in this job or another.</Note>{/if}
    <FactList facts={factsOf(checkpoint)} />
    <Solution {session} checkpoint={ref} dark={shell.appearance.dark} />
  {/if}
</article>

{#if isBranching}<BranchDialog {shell} {job} from={ref} onclose={() => (isBranching = false)} />{/if}

<style>
  article {
    position: sticky;
    top: 14px;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    margin-top: -4px;
  }
</style>
