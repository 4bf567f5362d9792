<script lang="ts">
  import { untrack } from 'svelte';
  import type { List } from '../../../electron/api/data.ts';
  import { areaName, parseAreaName } from '../../../electron/api/grid.ts';
  import Check from '../../controls/Check.svelte';
  import Field from '../../controls/Field.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import CommandDialog from './CommandDialog.svelte';

  let { model, sheet, list, onclose }: { model: SheetModel; sheet: string; list: List; onclose: () => void } = $props();
  let range = $state(untrack(() => areaName(list.area)));
  let hasHeader = $state(untrack(() => list.hasHeader));
  const area = $derived(parseAreaName(range.trim()));
</script>

<CommandDialog
  {model}
  title="Create table"
  verb="Create"
  command={area && { type: 'createTable', sheet, area, hasHeader }}
  {onclose}
>
  <Field label="Range" bind:value={range} problem={area ? undefined : 'Give a range, such as A1:D20.'} />
  <Check label="The first row is a header" bind:checked={hasHeader} />
</CommandDialog>
