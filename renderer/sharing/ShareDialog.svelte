<script lang="ts">
  import { untrack } from 'svelte';
  import { messageOf } from '../../electron/api/refusal.ts';
  import { MAX_NAME_LENGTH, type ShareSettings, type SharingState } from '../../electron/api/sharing.ts';
  import type { SheetArea } from '../../electron/api/workbook.ts';
  import Badge from '../controls/Badge.svelte';
  import Button from '../controls/Button.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import Note from '../controls/Note.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import Links from './Links.svelte';
  import PeopleList from './PeopleList.svelte';
  import { rename } from './presence.svelte.ts';
  import StartForm from './StartForm.svelte';
  import { STATUSES } from './wording.ts';

  let { shell, sharing }: { shell: Shell; sharing: SharingState } = $props();
  const { session, files } = $derived(shell);
  let dialog: { close: () => void };
  let name = $state(untrack(() => sharing.name));
  let refusal = $state<string>();
  let isLeaving = $state(false);
  const problem = $derived(refusal ?? ('problem' in sharing ? sharing.problem : null));

  function attempt(work: Promise<unknown>) {
    refusal = undefined;
    work.catch((error: unknown) => (refusal = messageOf(error)));
  }

  function keepName() {
    if (name !== sharing.name) rename(session, name.slice(0, MAX_NAME_LENGTH)).catch(session.notices.report);
  }

  function onclose() {
    keepName();
    files.dialog = undefined;
  }

  function visit(selection: SheetArea) {
    shell.view = 'sheet';
    shell.sheet.navigation.goTo(selection);
    dialog.close();
  }
</script>

<Dialog bind:this={dialog} title="Share" {onclose}>
  <div class="body">
    {#if sharing.role === 'private'}
      <StartForm
        settings={sharing.settings}
        onstart={(settings: ShareSettings) => attempt(session.request('sharing.start', { settings }))}
      />
    {:else}
      {#if sharing.role === 'host'}
        <Links {session} links={sharing.links} {attempt} />
        {#if sharing.fingerprint}
          <small>
            Warpsheet checks the certificate by itself. If a browser warns of it, its SHA-256 must be
            <code class="selectable">{sharing.fingerprint}</code>
          </small>
        {/if}
      {:else if sharing.role === 'replica'}
        {const { label, tone } = $derived(STATUSES[sharing.status])}
        <p>
          <Badge {tone}>{label}</Badge>
          This is your replica of a workbook at {sharing.host}.
          {sharing.access === 'write'
            ? 'Edits made offline are kept, and exchanged when you are connected again.'
            : 'Your link lets you view it, but not edit it.'}
        </p>
      {:else}
        <p>You are a guest in this workbook, and can {sharing.access === 'write' ? 'edit' : 'view'} it.</p>
      {/if}
      <h3>Also here</h3>
      <PeopleList {session} onchoose={visit} />
      <div onchange={keepName}><Field label="Your name, as the others see it" bind:value={name} /></div>
    {/if}
    {#if problem}<Note tone="problem">{problem}</Note>{/if}
  </div>

  {#snippet buttons(cancel)}
    <span class="apart">
      {#if sharing.role === 'host'}
        <Button
          look="outlined"
          title="Everyone is disconnected. The links work again if you share again."
          onclick={() => attempt(session.request('sharing.stop', {}))}
        >
          Stop Sharing
        </Button>
      {:else if sharing.role === 'replica'}
        {const paused = $derived(sharing.status === 'paused')}
        <Button look="outlined" onclick={() => attempt(session.request('sharing.pause', { paused: !paused }))}>
          {paused ? 'Reconnect' : 'Work Offline'}
        </Button>
        <Button
          look={isLeaving ? 'danger' : 'outlined'}
          title="Forget the link, and keep the workbook as your own"
          onclick={() => (isLeaving ? attempt(session.request('sharing.leave', {})) : (isLeaving = true))}
        >
          {isLeaving ? 'Leave for Good' : 'Leave'}
        </Button>
      {/if}
    </span>
    <Button look="outlined" onclick={cancel}>Done</Button>
  {/snippet}
</Dialog>

<style>
  .body {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  p {
    margin: 0;
    line-height: 1.6;
  }
  h3 {
    margin: 4px 0 -6px;
  }
  small {
    color: var(--muted);
    font-size: 12px;
  }
  code {
    font-size: 11px;
    overflow-wrap: anywhere;
  }
  .apart {
    display: flex;
    flex: 1;
    gap: 8px;
  }
</style>
