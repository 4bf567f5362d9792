<script lang="ts">
  import { onMount } from 'svelte';
  import type { RecentWorkbook } from '../../electron/api/contract.ts';
  import { messageOf } from '../../electron/api/refusal.ts';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Icon from '../controls/Icon.svelte';
  import type { Session } from '../session/session.svelte.ts';
  import type { Files } from './files.svelte.ts';

  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

  let { session, files }: { session: Session; files: Files } = $props();
  let dialog: { close: () => void };
  let workbooks = $state.raw<readonly RecentWorkbook[]>();
  let problem = $state<string>();
  /** The draft that one more click deletes. */
  let doomed = $state<string>();

  const likeliest = $derived(workbooks?.findIndex(({ path }) => path !== session.workbook?.path));
  const focus = (button: HTMLElement) => button.focus();

  async function refresh(after?: Promise<unknown>) {
    try {
      await after;
      workbooks = await session.request('app.recent', {});
    } catch (error) {
      problem = messageOf(error);
    }
  }
  onMount(() => void refresh());

  function open(path: string) {
    files.open({ kind: 'file', path });
    dialog.close();
  }
</script>

<Dialog bind:this={dialog} title="Recent Workbooks and Drafts" onclose={() => (files.dialog = undefined)}>
  <ul>
    {#each workbooks ?? [] as { path, title, draft, openedAt }, index (path)}
      <li>
        <button
          type="button"
          class="workbook"
          title={path}
          onclick={() => open(path)}
          {@attach index === likeliest && focus}
        >
          <Icon name="file" size={18} />
          <span class="names">
            <b>{title}</b>
            <small>{draft ? 'Draft' : path}</small>
          </span>
          <small class="when">{path === session.workbook?.path ? 'Open now' : when.format(openedAt)}</small>
        </button>
        {#if doomed === path}
          <Button look="danger" onclick={() => refresh(session.request('app.discardDraft', { path }))}>
            Delete for Good
          </Button>
        {:else if draft && path !== session.workbook?.path}
          <Button
            icon="trash"
            aria-label="Discard {title}"
            title="Discard this draft"
            onclick={() => (doomed = path)}
          />
        {/if}
      </li>
    {:else}
      {#if workbooks}<li><small>Nothing has been opened yet.</small></li>{/if}
    {/each}
  </ul>
  {#if problem}<p role="alert">{problem}</p>{/if}
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Close</Button>
  {/snippet}
</Dialog>

<style>
  ul {
    max-height: 50vh;
    margin: 0 -8px;
    padding: 0;
    overflow-y: auto;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(28px, auto);
    align-items: center;
    gap: 4px;
    color: var(--muted);
  }
  .workbook {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 7px 8px;
    border-radius: 7px;
    text-align: left;
  }
  .workbook:hover {
    background: var(--hover);
  }
  .names {
    display: grid;
    flex: 1;
  }
  .names > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  b {
    color: var(--text);
    font-weight: 550;
  }
  small {
    font-size: 12px;
  }
  .when {
    flex: none;
  }
  p {
    color: var(--danger);
  }
</style>
