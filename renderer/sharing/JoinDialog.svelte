<script lang="ts">
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import type { JoinQuestion } from '../shell/files.svelte.ts';

  let { question }: { question: JoinQuestion } = $props();
  let link = $derived(question.link);
</script>

<Dialog title="Join a Shared Workbook" onclose={(submitted) => question.answer(submitted ? link.trim() : null)}>
  <Field label="Link" placeholder="https://…/join?token=…" problem={question.problem} bind:value={link} />
  <p>You get a replica of your own, which works offline and catches up whenever it is connected.</p>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={link.trim() === ''}>Join</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: 8px 0 0;
    color: var(--muted);
    font-size: 12px;
  }
</style>
