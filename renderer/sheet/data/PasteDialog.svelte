<script lang="ts">
  import type { PasteOptions } from '../../../electron/api/workbook.ts';
  import Button from '../../controls/Button.svelte';
  import Check from '../../controls/Check.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';

  const PARTS = [
    [undefined, 'Everything'],
    ['values', 'Values'],
    ['formulas', 'Formulas'],
    ['formats', 'Formats'],
  ] as const;

  let { model, onclose }: { model: SheetModel; onclose: () => void } = $props();
  let only = $state<PasteOptions['only']>();
  let transpose = $state(false);

  function close(submitted: boolean) {
    if (submitted) model.clipboard.pasteSpecial({ only, transpose });
    onclose();
  }
</script>

<Dialog title="Paste special" onclose={close}>
  <div role="radiogroup" aria-label="What to paste">
    {#each PARTS as [part, label] (label)}
      <label><input type="radio" name="part" checked={only === part} onchange={() => (only = part)} />{label}</label>
    {/each}
  </div>
  <Check label="Transpose: turn rows into columns" bind:checked={transpose} />
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit">Paste</Button>
  {/snippet}
</Dialog>

<style>
  div {
    display: flex;
    gap: 22px;
    margin-bottom: 14px;
    accent-color: var(--accent);
  }
  label {
    display: flex;
    align-items: center;
    gap: 7px;
  }
  input {
    margin: 0;
    outline-offset: 1px;
  }
</style>
