<!-- The edits that are waiting for a connection, or for their workbook to be opened. -->
<script lang="ts">
  import Button from '../controls/Button.svelte';
  import { count } from '../controls/quantities.ts';
  import { describeEdit } from '../session/edit-wording.ts';
  import type { Session } from '../session/session.svelte.ts';
  import StatusPanel from './StatusPanel.svelte';

  const MOST_LISTED = 20;

  let { session }: { session: Session } = $props();
  const { outbox, workbook } = $derived(session);
  const byFile = $derived([...Map.groupBy(outbox.waiting, ({ file }) => file)]);
</script>

{#if outbox.waiting.length > 0}
  <StatusPanel icon="history" tone="muted" label={count(outbox.waiting.length, 'pending edit')}>
    {#each byFile as [file, edits] (file)}
      {const title = $derived(edits[0]?.title)}
      <section aria-label={title}>
        <p>
          {file === workbook?.file ? 'Kept here until the server answers.' : `Kept here until ${title} is opened.`}
        </p>
        <ul class="selectable">
          {#each edits.slice(0, MOST_LISTED) as edit (edit)}<li>{describeEdit(edit.command)}</li>{/each}
          {#if edits.length > MOST_LISTED}<li>and {edits.length - MOST_LISTED} more</li>{/if}
        </ul>
        <Button look="outlined" onclick={() => edits.forEach((edit) => outbox.discard(edit))}>
          Discard {count(edits.length, 'Edit')}
        </Button>
      </section>
    {/each}
  </StatusPanel>
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
    gap: 8px;
    width: 300px;
    color: var(--text);
  }
  section + section {
    margin-top: 14px;
  }
  p {
    margin: 0;
    color: var(--muted);
    white-space: normal;
  }
  ul {
    width: 100%;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
