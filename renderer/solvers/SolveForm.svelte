<script lang="ts">
  import type { Plan, Preview } from '../../electron/api/jobs.ts';
  import Button from '../controls/Button.svelte';
  import Note from '../controls/Note.svelte';
  import { count } from '../controls/quantities.ts';
  import { BACKEND_NAMES, factsInWords } from '../jobs/wording.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import ChooseFile from './ChooseFile.svelte';
  import ModelCard from './ModelCard.svelte';
  import PresetBar from './PresetBar.svelte';
  import SettingsFields from './SettingsFields.svelte';

  let { shell }: { shell: Shell } = $props();
  const { session, files, draft, jobs } = $derived(shell);
  const { form, model, starts } = $derived(draft);
  let isStarting = $state(false);

  const answer = new Answer(() => [draft.request, model.edition, starts.edition, session.connection], lookAtFile);
  const preview = $derived(answer.value?.edition === model.edition ? answer.value.preview : undefined);
  const plan = $derived(preview?.plan);
  const refusal = $derived(plan && 'refusal' in plan ? plan.refusal : undefined);
  const isSending = $derived(starts.name !== undefined && starts.path === undefined);
  const canSolve = $derived(plan !== undefined && refusal === undefined && form.isValid && !isSending && !isStarting);

  /** Another page's change of file cancels this page's preview too, and it is then asked for again. */
  async function lookAtFile(): Promise<{ edition: number; preview: Preview } | undefined> {
    const { edition } = model;
    while (draft.request && edition === model.edition) {
      session.previewFraction = 0;
      const preview = await session.request('jobs.preview', draft.request);
      if (preview) return { edition, preview };
    }
    return undefined;
  }

  function outline({ facts }: Plan): string {
    const words = factsInWords(facts);
    const rounding = facts.coefficients === 'rounded' ? ', rounded for the search' : '';
    return `${words.Algorithm!} of ${count(Number(facts.reads), 'read')} in ${words.Memory!}, with ${facts.precision!} coefficients${rounding}.`;
  }

  async function solve() {
    if (!canSolve || !draft.request) return;
    isStarting = true;
    // The form already shows the notes on how the file is read.
    await jobs.perform(session.request('jobs.start', draft.request).then(({ id }) => ({ id, notes: [] })));
    isStarting = false;
  }

  function onkeydown({ key, target }: KeyboardEvent) {
    if (key === 'Enter' && target instanceof HTMLInputElement && !target.closest('dialog')) void solve();
  }
</script>

<div class="scroller" role="presentation" {onkeydown}>
  <h1>Solvers</h1>
  <ModelCard {shell} {preview} problem={answer.isPending ? undefined : answer.problem} />
  <header>
    <h3>Settings</h3>
    <PresetBar {form} notices={session.notices} />
  </header>
  <SettingsFields {session} {form}>
    <div class="starts" title="A result exported as JSON, or a text file with one state on each line.">
      <span>Start from <b>{starts.name ?? 'random states'}</b></span>
      {#if starts.name === undefined}
        <ChooseFile label="Choose" {files} into={starts} />
      {:else}
        <Button icon="close" aria-label="Start from random states" onclick={() => starts.clear()} />
      {/if}
    </div>
  </SettingsFields>
</div>

<footer>
  {#if !form.isValid}
    <Note tone="problem">A setting needs correcting.</Note>
  {:else if refusal !== undefined}
    <Note tone="problem">{refusal}</Note>
  {:else if plan && 'facts' in plan}
    <Note tone="good"><b>Fits the {BACKEND_NAMES[plan.backend]}.</b> {outline(plan)} {plan.cpuReason}</Note>
  {/if}
  <Button look="primary" icon="play" disabled={!canSolve} onclick={solve}>{isStarting ? 'Starting…' : 'Solve'}</Button>
</footer>

<style>
  .scroller,
  footer {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    grid-auto-rows: max-content;
    gap: 10px;
    padding: 20px;
  }
  .scroller {
    flex: 1;
    overflow-y: auto;
  }
  header,
  .starts {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
  }
  header {
    margin-top: 4px;
    padding-top: 14px;
    border-top: 1px solid var(--border);
  }
  .starts span {
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  b {
    color: var(--text);
    font-weight: 560;
  }
  footer {
    padding-block: 14px;
    border-top: 1px solid var(--border);
  }
  footer > :global(button) {
    height: 34px;
  }
</style>
