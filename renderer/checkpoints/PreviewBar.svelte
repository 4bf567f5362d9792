<!-- Stands over the sheet while that shows a checkpoint, or an answer. -->
<script lang="ts">
  import { labelOf } from '../../electron/api/checkpoints.ts';
  import Button from '../controls/Button.svelte';
  import Icon from '../controls/Icon.svelte';
  import { moment } from '../controls/quantities.ts';
  import type { Session } from '../session/session.svelte.ts';
  import type { WorkbookHistory } from './workbook-history.svelte.ts';

  let { history, preview }: { history: WorkbookHistory; preview: NonNullable<Session['preview']> } = $props();
  const checkpoint = $derived('reason' in preview ? preview : undefined);
</script>

<section aria-label="Preview">
  {#if checkpoint}
    <Icon name="history" />
    <p role="status"><b>{labelOf(checkpoint)}</b>, {moment(checkpoint.time)}. This preview is read-only.</p>
    <Button look="outlined" title="Close the preview (Esc)" onclick={() => history.endPreview()}>Back to Now</Button>
    <Button look="primary" onclick={() => history.restore(checkpoint)}>Restore</Button>
  {:else}
    <Icon name="target" />
    <p role="status"><b>A preview of the answer.</b> The cells in green change if you keep it.</p>
  {/if}
</section>

<style>
  section {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 6px 12px 6px 14px;
    background: var(--accent-wash);
    color: var(--accent);
  }
  p {
    flex: 1;
    margin: 0;
    overflow: hidden;
    color: var(--text);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  b {
    font-weight: 600;
  }
</style>
