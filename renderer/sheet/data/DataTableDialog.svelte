<script lang="ts">
  import { untrack } from 'svelte';
  import { areaName, cellName, height, parseAreaName, width, type Area } from '../../../electron/api/grid.ts';
  import Field from '../../controls/Field.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import CommandDialog from './CommandDialog.svelte';

  let { model, onclose }: { model: SheetModel; onclose: () => void } = $props();
  const sheet = untrack(() => model.cursor.sheet.id);
  let range = $state(untrack(() => areaName(model.cursor.area)));
  let rowInput = $state('');
  let columnInput = $state('');

  const whole = $derived(parseAreaName(range.trim()));
  const area = $derived(
    whole && height(whole) > 1 && width(whole) > 1 ? { ...whole, top: whole.top + 1, left: whole.left + 1 } : undefined,
  );
  const [row, column] = $derived([rowInput, columnInput].map((input) => input.trim().replace(/^=/, '')));
  const problemWith = (input = '') => (/[(),]/.test(input) ? 'Give one cell, such as B4.' : undefined);
  const isComplete = $derived((row || column) && !problemWith(row) && !problemWith(column));

  function describe(results: Area): string {
    const [top, left] = [results.top - 1, results.left - 1];
    const above = areaName({ ...results, top, bottom: top });
    const beside = areaName({ ...results, left, right: left });
    const tried = [row && `each value of ${above} in ${row}`, column && `each value of ${beside} in ${column}`];
    const formula = row && column ? cellName(top, left) : row ? beside : above;
    return `${areaName(results)} will show what ${formula} comes to with ${tried.filter(Boolean).join(', and ')}.`;
  }
</script>

<CommandDialog
  {model}
  title="Data table"
  verb="Create"
  command={area && isComplete ? { type: 'enter', sheet, area, text: `=TABLE(${row},${column})` } : undefined}
  {onclose}
>
  <div>
    <Field label="Row input cell" bind:value={rowInput} placeholder="Takes the top row" problem={problemWith(row)} />
    <Field
      label="Column input cell"
      bind:value={columnInput}
      placeholder="Takes the left column"
      problem={problemWith(column)}
    />
  </div>
  <Field
    label="Range"
    bind:value={range}
    problem={area
      ? undefined
      : 'Give the results with the row above them and the column to their left, such as D4:H12.'}
  />
  <p aria-live="polite">
    {area && isComplete
      ? describe(area)
      : 'With one input, put its trial values along one edge of the range and formulas along the other. With two, put the formula in the corner.'}
  </p>
</CommandDialog>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
  p {
    min-height: 2lh;
    margin: 0;
    color: var(--muted);
    font-size: 12px;
  }
</style>
