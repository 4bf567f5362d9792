<script lang="ts">
  import { METRIC_NAMES } from '../../electron/api/covering-job.ts';
  import type { Plan, Preview } from '../../electron/api/jobs.ts';
  import Field from '../controls/Field.svelte';
  import Note from '../controls/Note.svelte';
  import { bytes } from '../controls/quantities.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import CellCard from './CellCard.svelte';
  import { COVERING_PRESETS } from './covering-form.svelte.ts';
  import CoveringFields from './CoveringFields.svelte';
  import PresetBar from './PresetBar.svelte';
  import StartFile from './StartFile.svelte';
  import StartPanel from './StartPanel.svelte';

  let { shell }: { shell: Shell } = $props();
  const { session, files } = $derived(shell);
  const draft = $derived(shell.drafts.covering);
  const { form, starts } = $derived(draft);
  const { problems } = $derived(form);

  function outline({ facts: { hostBytes, deviceBytes } }: Plan): string {
    if (hostBytes === undefined) return 'Each cell is a task, with the whole time limit.';
    const onGpu = deviceBytes === undefined ? '' : `${bytes(Number(deviceBytes))} of its memory and `;
    return `It needs ${onGpu}${bytes(Number(hostBytes))} of ${onGpu ? "the host's" : 'memory'}.`;
  }
</script>

<StartPanel {shell} {draft} action="Search" {outline}>
  {#snippet children(preview: Preview | undefined, problem: string | undefined)}
    <header>
      <h3>Space</h3>
      <PresetBar kind="covering" builtIn={COVERING_PRESETS} {form} notices={session.notices} />
    </header>
    <div class="fields">
      <Field
        label="Axes"
        hint="The size of each axis, as 3x3x2 or 3^2x2. Several spaces are written as 3^4..6/2^8."
        bind:value={form.fields.axes}
        problem={problems.axes}
      />
      <Field label="Metric" choices={{ ...METRIC_NAMES, plugin: 'A plugin' }} bind:value={form.fields.metric} />
    </div>
    {#if form.fields.metric === 'plugin'}
      <Field label="Name of the plugin" bind:value={form.fields.plugin} problem={problems.plugin} />
    {/if}
    <div class="fields">
      <div class="fields reach">
        <Field
          label="Radius"
          hint="How far a word reaches. Several radii are written as 1..3."
          bind:value={form.fields.radius}
          problem={problems.radius}
        />
        <Field
          label="Multiplicity"
          hint="How many words each point needs near it, or in a packing may have."
          placeholder="1"
          bind:value={form.fields.multiplicity}
          problem={problems.multiplicity}
        />
      </div>
      <Field
        label="Goal"
        hint="The fewest words that cover, or the most that pack."
        choices={{ covering: 'Covering', packing: 'Packing' }}
        bind:value={form.fields.goal}
      />
    </div>
    {#if problem !== undefined}
      <Note tone="problem">{problem}</Note>
    {:else if preview && form.search && 'cells' in form.search.reading}
      <Note tone="info">{form.search.reading.cells.length} cells are searched as one campaign.</Note>
    {:else if preview && form.search && 'axes' in form.search.reading}
      <CellCard cell={form.search.reading} {preview} />
    {/if}
    <header><h3>Settings</h3></header>
    <CoveringFields {session} {form} />
    <StartFile {files} {starts} otherwise="no words" hint="A code file, one word a line. It need not be valid." />
  {/snippet}
</StartPanel>

<style>
  .reach {
    grid-template-columns: minmax(0, 1fr) minmax(64px, 1fr);
  }
</style>
