<!-- Asks for a number format, or for the size of the selected lines. -->
<script lang="ts">
  import { format, isValidFormat } from 'numfmt';
  import { untrack } from 'svelte';
  import { LARGEST_LINE, SMALLEST_LINE } from '../../../electron/api/formatting.ts';
  import Button from '../../controls/Button.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import Field from '../../controls/Field.svelte';
  import type { Question } from '../model/formatting.svelte.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';

  const TITLES = { numberFormat: 'Custom Number Format', rows: 'Row Height', columns: 'Column Width' };
  const EXAMPLES = [
    '#,##0.00;[Red](#,##0.00)',
    '0.0%',
    '#,##0 "kg"',
    '[$€]#,##0.00',
    '# ?/?',
    'd mmm yyyy',
    '[h]:mm',
    '@',
  ];
  /** For a cell that holds no plain number. It is a fair date and time too. */
  const SAMPLE = 46095.625;

  let { model, question }: { model: SheetModel; question: Question } = $props();
  const { cells, cursor, formatting, operations } = $derived(model);

  function held(): string {
    if (question === 'numberFormat') return cells.lastDetail?.numberFormat ?? 'General';
    const { row, column } = cursor.selection.active;
    return String(cursor.lines[question].size(question === 'rows' ? row : column));
  }

  let text = $state(untrack(held));
  const sample = $derived(Number(cells.lastDetail?.input) || SAMPLE);
  const shownAs = (code: string) => format(code || 'General', sample, { throws: false });
  const problem = $derived.by(() => {
    if (question === 'numberFormat')
      return text === '' || isValidFormat(text) ? undefined : 'That is not a number format.';
    const fits = /^\d+$/.test(text.trim()) && SMALLEST_LINE <= Number(text) && Number(text) <= LARGEST_LINE;
    return fits ? undefined : `Give a whole number from ${SMALLEST_LINE} to ${LARGEST_LINE}.`;
  });

  function onclose(submitted: boolean) {
    if (submitted && question === 'numberFormat') operations.setNumberFormat(text);
    else if (submitted && question !== 'numberFormat')
      formatting.apply({ kind: 'size', axis: question, pixels: Number(text) });
    formatting.question = undefined;
  }
</script>

<!-- The sheet's shortcuts are not for the dialog. -->
<div role="presentation" onkeydown={(event) => event.stopPropagation()}>
  <Dialog title={TITLES[question]} {onclose}>
    <Field label={question === 'numberFormat' ? 'Format code' : 'Pixels'} bind:value={text} {problem} />
    {#if question === 'numberFormat'}
      <output aria-label="Sample">{problem ? '' : shownAs(text)}</output>
      <div class="examples" role="group" aria-label="Examples">
        {#each EXAMPLES as code (code)}
          <button type="button" onclick={() => (text = code)}>{code}<span>{shownAs(code)}</span></button>
        {/each}
      </div>
    {/if}
    {#snippet buttons(cancel)}
      <Button look="outlined" onclick={cancel}>Cancel</Button>
      <Button look="primary" type="submit" disabled={problem !== undefined}>Apply</Button>
    {/snippet}
  </Dialog>
</div>

<style>
  output {
    display: block;
    height: 44px;
    margin: 10px 0;
    overflow: hidden;
    border-radius: 8px;
    background: var(--hover);
    font-size: 17px;
    line-height: 44px;
    text-align: center;
    white-space: pre;
  }
  .examples button {
    display: flex;
    justify-content: space-between;
    width: 100%;
    padding: 4px 9px;
    border-radius: 5px;
  }
  .examples button:hover {
    background: var(--hover);
  }
  span {
    color: var(--muted);
  }
</style>
