<script lang="ts">
  import type { Plan, Preview } from '../../electron/api/jobs.ts';
  import { count } from '../controls/quantities.ts';
  import { factsInWords } from '../jobs/wording.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import { ISING_PRESETS } from './ising-form.svelte.ts';
  import IsingFields from './IsingFields.svelte';
  import ModelCard from './ModelCard.svelte';
  import PresetBar from './PresetBar.svelte';
  import StartFile from './StartFile.svelte';
  import StartPanel from './StartPanel.svelte';

  let { shell }: { shell: Shell } = $props();
  const { session, files } = $derived(shell);
  const draft = $derived(shell.drafts.ising);

  function outline({ facts }: Plan): string {
    const words = factsInWords(facts);
    const rounding = facts.coefficients === 'rounded' ? ', rounded for the search' : '';
    return `${words.Algorithm!} of ${count(Number(facts.reads), 'read')} in ${words.Memory!}, with ${facts.precision!} coefficients${rounding}.`;
  }
</script>

<StartPanel {shell} {draft} action="Solve" {outline}>
  {#snippet children(preview: Preview | undefined, problem: string | undefined)}
    <ModelCard {shell} {preview} {problem} />
    <header>
      <h3>Settings</h3>
      <PresetBar kind="ising" builtIn={ISING_PRESETS} form={draft.form} notices={session.notices} />
    </header>
    <IsingFields {session} form={draft.form}>
      <StartFile
        {files}
        starts={draft.starts}
        otherwise="random states"
        hint="A result exported as JSON, or a text file with one state on each line."
      />
    </IsingFields>
  {/snippet}
</StartPanel>
