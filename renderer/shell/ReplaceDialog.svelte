<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import type { ReplaceQuestion } from './files.svelte.ts';

  let { question }: { question: ReplaceQuestion } = $props();
</script>

<Dialog title="Replace the file?" onclose={(submitted: boolean) => question.answer(submitted)}>
  <p>{question.path} already exists.</p>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="danger" type="submit">Replace</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
</style>
