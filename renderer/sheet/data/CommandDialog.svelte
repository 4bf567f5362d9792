<!-- A form for one command. It stays open, with the reason, if that is refused. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../../electron/api/refusal.ts';
  import type { Command } from '../../../electron/api/workbook.ts';
  import Button from '../../controls/Button.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';

  interface Props {
    model: SheetModel;
    title: string;
    verb: string;
    /** Undefined while the fields do not make one. */
    command: Command | undefined;
    onclose: () => void;
    children: Snippet;
  }

  let { model, title, verb, command, onclose, children }: Props = $props();
  let dialog = $state<{ close: () => void }>();
  let problem = $state<string>();
  let isBusy = $state(false);

  async function submit() {
    if (!command) return;
    isBusy = true;
    try {
      await model.cells.edit(command);
      dialog?.close();
    } catch (error) {
      problem = messageOf(error);
    }
    isBusy = false;
  }

  function close() {
    if (isBusy && model.session.progress) model.session.cancel();
    onclose();
  }
</script>

<Dialog bind:this={dialog} {title} onsubmit={submit} onclose={close}>
  <div>
    {@render children()}
    {#if problem}<p role="alert">{problem}</p>{/if}
  </div>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={!command || isBusy}>{verb}</Button>
  {/snippet}
</Dialog>

<style>
  div {
    display: grid;
    gap: 12px;
  }
  p {
    margin: 0;
    color: var(--danger);
  }
</style>
