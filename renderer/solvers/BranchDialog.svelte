<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import type { CheckpointRef, JobDetail } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { seeksCodes } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import { CoveringForm } from './covering-form.svelte.ts';
  import CoveringFields from './CoveringFields.svelte';
  import { IsingForm } from './ising-form.svelte.ts';
  import IsingFields from './IsingFields.svelte';

  let { shell, job, from, onclose }: { shell: Shell; job: JobDetail; from: CheckpointRef; onclose: () => void } =
    $props();
  const form = untrack(() => (seeksCodes(job.kind) ? new CoveringForm() : new IsingForm()));
  onMount(() => form.adopt(job));

  function close(submitted: boolean) {
    const { settings, timeLimit, compute } = form;
    const branch = { ...from, settings, seconds: timeLimit, compute: form.device === 'auto' ? undefined : compute };
    if (submitted) void shell.jobs.perform(shell.session.request('jobs.branch', branch));
    onclose();
  }
</script>

<Dialog title="Branch from Checkpoint {from.checkpoint}" onclose={close}>
  <div>
    <p>A new job starts from this checkpoint, with a new seed unless you give one. This job stays as it is.</p>
    {#if form instanceof CoveringForm}
      <CoveringFields session={shell.session} {form} />
    {:else}
      <IsingFields session={shell.session} {form} />
    {/if}
  </div>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={!form.isValid}>Start Branch</Button>
  {/snippet}
</Dialog>

<style>
  div {
    display: grid;
    gap: 10px;
  }
  p {
    margin: 0;
    color: var(--muted);
  }
</style>
