<script lang="ts">
  import { onMount } from 'svelte';
  import { messageOf } from '../../electron/api/refusal.ts';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import type { Session } from '../session/session.svelte.ts';

  let { session, onclose }: { session: Session; onclose: () => void } = $props();
  let report = $state('');
  let outcome = $state('');
  const fail = (error: unknown) => (outcome = messageOf(error));

  onMount(() => void session.request('app.diagnostics', {}).then((found) => (report = found.report), fail));

  async function copy() {
    await navigator.clipboard.writeText(report);
    outcome = 'Copied.';
  }
</script>

<Dialog title="Diagnostics" wide {onclose} onsubmit={() => copy().catch(fail)}>
  <p>Send this along when you report a problem. It holds no cells, links or passwords.</p>
  <textarea readonly rows="14" aria-label="Report" value={report}></textarea>
  {#snippet buttons(cancel)}
    <span role="status">{outcome}</span>
    <Button look="outlined" onclick={cancel}>Close</Button>
    <Button look="primary" type="submit" disabled={!report}>Copy</Button>
  {/snippet}
</Dialog>

<style>
  p {
    margin: 0 0 10px;
    color: var(--muted);
  }
  textarea {
    box-sizing: border-box;
    width: 100%;
    max-height: 45vh;
    padding: 10px;
    border: 1px solid var(--border);
    border-radius: 7px;
    background: var(--surface);
    color: inherit;
    font: 12px/1.5 monospace;
    resize: none;
  }
  span {
    flex: 1;
    align-self: center;
    color: var(--muted);
  }
</style>
