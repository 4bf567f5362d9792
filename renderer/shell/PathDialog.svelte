<!-- A browser cannot show the server's files, so it asks for a path. -->
<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import type { PathQuestion } from './files.svelte.ts';

  const WORDING = {
    open: { title: 'Open', verb: 'Open', formats: 'A .warp, .xlsx, .csv or .tsv file' },
    saveAs: { title: 'Save As', verb: 'Save', formats: 'A .warp file' },
    saveCopy: { title: 'Save a Copy', verb: 'Save', formats: 'A .warp, .xlsx, .csv or .tsv file' },
    merge: { title: 'Merge', verb: 'Merge', formats: 'Another copy of this .warp' },
    problem: { title: 'Choose a File', verb: 'Choose', formats: 'A file' },
    export: { title: 'Export', verb: 'Export', formats: 'A file' },
  };

  let { question }: { question: PathQuestion } = $props();
  const { title, verb, formats } = $derived(WORDING[question.purpose]);
  let path = $derived(question.suggestion);
</script>

<Dialog {title} onclose={(submitted) => question.answer(submitted ? path.trim() : null)}>
  <input bind:value={path} aria-label="Path" aria-invalid={!!question.problem} spellcheck="false" autocomplete="off" />
  {#if question.problem}
    <p class="problem" role="alert">{question.problem}</p>
  {:else}
    <p>{formats} on the server. A relative path starts where the server was started.</p>
  {/if}
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={path.trim() === ''}>{verb}</Button>
  {/snippet}
</Dialog>

<style>
  input {
    width: 100%;
    height: 32px;
    padding: 0 10px;
    border: 1px solid var(--border);
    border-radius: 6px;
    background: var(--surface);
  }
  p {
    margin: 8px 0 0;
    color: var(--muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .problem {
    color: var(--danger);
  }
</style>
