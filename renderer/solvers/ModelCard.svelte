<!-- The chosen file, and how it is read. -->
<script lang="ts">
  import type { Preview } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import Disclosure from '../controls/Disclosure.svelte';
  import Field from '../controls/Field.svelte';
  import Icon from '../controls/Icon.svelte';
  import Meter from '../controls/Meter.svelte';
  import Note from '../controls/Note.svelte';
  import { count } from '../controls/quantities.ts';
  import { FORMAT_NAMES, PROBLEM_NAMES, factsInWords } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import ChooseFile from './ChooseFile.svelte';

  const AS_FOUND = { '': 'From the file' };

  let { shell, preview, problem }: { shell: Shell; preview?: Preview; problem?: string } = $props();
  const { session, files, drafts } = $derived(shell);
  const { model, reading } = $derived(drafts.ising);
</script>

{#if model.name === undefined}
  <div class="drop">
    <Icon name="graph" size={26} />
    <b>Drop a Max-Cut, QUBO or Ising file</b>
    <small>Gset, Biq Mac, qbsolv, dimod or CSV; gzipped too</small>
    <ChooseFile label="Choose a File" {files} into={model} />
  </div>
{:else}
  <div class="file" role="group" aria-label="Model">
    <Icon name="graph" size={20} />
    <div>
      <b title={model.name}>{model.name}</b>
      {#if preview}
        {const { facts } = $derived(preview)}
        <small>{factsInWords(facts).Problem} · {count(Number(facts.variables), 'variable')}</small>
      {:else if problem === undefined}
        <small>{model.path === undefined ? 'Copying…' : 'Reading…'}</small>
        <Meter label="Reading" fraction={model.path === undefined ? model.sentFraction : session.previewFraction} />
      {/if}
    </div>
    <Button icon="close" aria-label="Remove the file" title="Remove the file" onclick={() => model.clear()} />
  </div>
  {#if problem !== undefined}<Note tone="problem">{drafts.ising.inRows(problem)}</Note>{/if}
  {#each preview?.notes ?? [] as note, index (index)}<small class="selectable">
      {drafts.ising.inRows(note)}
    </small>{/each}
  <Disclosure label="Read it differently" changed={Object.values(reading).filter(Boolean).length}>
    <div class="fields">
      <Field label="Format" choices={{ ...AS_FOUND, ...FORMAT_NAMES }} bind:value={reading.format} />
      <Field label="Problem" choices={{ ...AS_FOUND, ...PROBLEM_NAMES }} bind:value={reading.problem} />
      <Field label="Goal" choices={{ ...AS_FOUND, min: 'Minimum', max: 'Maximum' }} bind:value={reading.sense} />
      <Field
        label="Decimal mark"
        choices={{ ...AS_FOUND, point: 'Point', comma: 'Comma' }}
        bind:value={reading.decimalMark}
      />
    </div>
  </Disclosure>
{/if}

<style>
  .drop {
    display: grid;
    justify-items: center;
    gap: 4px;
    padding: 24px 16px;
    border: 1.5px dashed var(--border);
    border-radius: 10px;
    text-align: center;
  }
  .drop small {
    margin-bottom: 10px;
  }
  .file {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-items: center;
    gap: 12px;
    min-height: 58px;
    padding: 6px 8px 6px 14px;
    border: 1px solid var(--border);
    border-radius: 10px;
  }
  .file div {
    display: grid;
    gap: 2px;
  }
  .file b {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  div > :global(svg) {
    color: var(--accent);
  }
  b {
    font-weight: 580;
  }
  small {
    color: var(--muted);
    font-size: 12px;
  }
</style>
