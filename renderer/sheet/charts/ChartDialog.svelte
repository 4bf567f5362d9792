<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_BINS, type Chart } from '../../../electron/api/charts.ts';
  import type { SheetArea } from '../../../electron/api/workbook.ts';
  import Button from '../../controls/Button.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import Field from '../../controls/Field.svelte';
  import { addressAmong, parseAddress } from '../model/references.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { CHART_NAMES, editChart } from './charts.ts';

  let { model, chart, sheet, onclose }: { model: SheetModel; chart: Chart; sheet: string; onclose: () => void } =
    $props();

  const written = (range: SheetArea | null) => (range ? addressAmong(model.cursor.sheets, range) : '');
  const form = $state(
    untrack(() => {
      const { type, title, bins } = chart.look;
      return { type, title, bins: String(bins ?? ''), values: written(chart.values), across: written(chart.across) };
    }),
  );

  function rangeOf(text: string): SheetArea | undefined {
    const { sheetName, area } = parseAddress(text.trim()) ?? {};
    const id = sheetName === undefined ? sheet : model.cursor.sheetNamed(sheetName)?.id;
    return area && id !== undefined ? { sheet: id, area } : undefined;
  }

  const values = $derived(rangeOf(form.values));
  const across = $derived(form.across.trim() === '' ? null : rangeOf(form.across));
  const bins = $derived(form.bins.trim() === '' ? null : Number(form.bins));
  const binsFit = $derived(bins === null || (Number.isInteger(bins) && bins >= 1 && bins <= MAX_BINS));
  const isValid = $derived(values !== undefined && (form.type === 'histogram' ? binsFit : across !== undefined));

  function close(submitted: boolean) {
    const look = { type: form.type, title: form.title.slice(0, 255), ...(binsFit && { bins }) };
    if (submitted) void editChart(model, { type: 'changeChart', sheet, key: chart.key, look, values, across });
    onclose();
  }
</script>

<Dialog title="Chart" onclose={close}>
  <div class="fields">
    <Field label="Title" bind:value={form.title} placeholder="Automatic" />
    <Field label="Type" bind:value={form.type} choices={CHART_NAMES} />
    <Field
      label="Values"
      bind:value={form.values}
      problem={values ? undefined : 'Give a range, such as B1:C100 or B:C.'}
    />
    {#if form.type === 'histogram'}
      <Field
        label="Bins"
        bind:value={form.bins}
        placeholder="Automatic"
        problem={binsFit ? undefined : `Give a whole number from 1 to ${MAX_BINS}.`}
      />
    {:else}
      <Field
        label="Horizontal axis"
        bind:value={form.across}
        placeholder="1, 2, 3, …"
        problem={across === undefined ? 'Give a range, such as A1:A100, or nothing.' : undefined}
      />
    {/if}
  </div>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={!isValid}>Apply</Button>
  {/snippet}
</Dialog>
