<script lang="ts">
  import { untrack } from 'svelte';
  import Field from '../../controls/Field.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import CommandDialog from './CommandDialog.svelte';

  let { model, table, onclose }: { model: SheetModel; table: string; onclose: () => void } = $props();
  let name = $state(untrack(() => table));
</script>

<CommandDialog
  {model}
  title="Rename {table}"
  verb="Rename"
  command={{ type: 'renameTable', table, name: name.trim() }}
  {onclose}
>
  <Field label="Name" bind:value={name} />
</CommandDialog>
