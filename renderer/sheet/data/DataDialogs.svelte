<!-- Whichever dialog of the Data menu is open, and the filter that is being chosen. -->
<script lang="ts">
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import CalculationDialog from './CalculationDialog.svelte';
  import DataTableDialog from './DataTableDialog.svelte';
  import FilterMenu from './FilterMenu.svelte';
  import NamesDialog from './NamesDialog.svelte';
  import PasteDialog from './PasteDialog.svelte';
  import RenameTableDialog from './RenameTableDialog.svelte';
  import SortDialog from './SortDialog.svelte';
  import TableDialog from './TableDialog.svelte';

  let { model }: { model: SheetModel } = $props();
  const { dialog, open } = $derived(model.lists);
  const onclose = () => (model.lists.dialog = undefined);
</script>

{#if open}{#key open}<FilterMenu {model} {open} />{/key}{/if}

{#if dialog?.kind === 'sort'}
  <SortDialog {model} sheet={dialog.sheet} list={dialog.list} {onclose} />
{:else if dialog?.kind === 'table'}
  <TableDialog {model} sheet={dialog.sheet} list={dialog.list} {onclose} />
{:else if dialog?.kind === 'renameTable'}
  <RenameTableDialog {model} table={dialog.table.name} {onclose} />
{:else if dialog?.kind === 'calculation'}
  <CalculationDialog {model} options={dialog.options} {onclose} />
{:else if dialog?.kind === 'dataTable'}
  <DataTableDialog {model} {onclose} />
{:else if dialog?.kind === 'names'}
  <NamesDialog {model} {onclose} />
{:else if dialog?.kind === 'paste'}
  <PasteDialog {model} {onclose} />
{/if}
