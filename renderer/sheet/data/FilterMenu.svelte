<!-- Sorts by one column of a filter, or chooses the rows that it lets through. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Condition } from '../../../electron/api/data.ts';
  import { columnName } from '../../../electron/api/grid.ts';
  import Button from '../../controls/Button.svelte';
  import Popup from '../../controls/Popup.svelte';
  import Select from '../../controls/Select.svelte';
  import { Answer } from '../../session/answer.svelte.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { OPERATORS, RULES, UNTOUCHED, conditionOf, conditionOfTicks, formOf, isOperator } from './filter-form.ts';
  import type { OpenFilter } from './lists.svelte.ts';
  import ValueList from './ValueList.svelte';

  let { model, open }: { model: SheetModel; open: OpenFilter } = $props();
  const { lists, session } = untrack(() => model);
  const { sheet, filter, column, at, opener } = untrack(() => open);

  let popup: { close: () => void };
  let form = $state(formOf(null));
  let search = $state('');
  let ticks = $state.raw(UNTOUCHED);
  /** Enter may come before the values that were searched for. */
  let isSubmitted = $state(false);

  const answer = new Answer(
    () => search,
    () => session.request('sheet.filterValues', { sheet, filter: filter.key, column, search }),
  );
  let hasForm = false;
  $effect(() => {
    const held = answer.value?.condition;
    if (held && !hasForm) form = formOf(held);
    hasForm ||= held !== undefined;
  });

  const condition = $derived(
    form.rule === 'values' ? answer.value && conditionOfTicks(answer.value, ticks, search) : conditionOf(form),
  );
  const isWaiting = $derived(form.rule === 'values' && answer.isPending);
  $effect(() => {
    if (!isSubmitted || isWaiting) return;
    isSubmitted = false;
    if (condition !== undefined) untrack(() => apply(condition));
  });

  function apply(chosen: Condition | null) {
    lists.send(() => ({ type: 'filterColumn', sheet, filter: filter.key, column, condition: chosen }));
    popup.close();
  }

  function sort(descending: boolean) {
    lists.sort(descending, { area: filter.area, column });
    popup.close();
  }

  function focusSearch(fields: HTMLElement) {
    void tick().then(() => fields.querySelector('input')?.focus());
  }
</script>

<Popup
  bind:this={popup}
  role="dialog"
  aria-label="Filter column {columnName(column)}"
  {at}
  {opener}
  onclose={() => (lists.open = undefined)}
>
  <form
    onsubmit={(event) => {
      event.preventDefault();
      isSubmitted = true;
    }}
  >
    <div class="pair">
      <Button look="outlined" icon="sortUp" onclick={() => sort(false)}>Ascending</Button>
      <Button look="outlined" icon="sortDown" onclick={() => sort(true)}>Descending</Button>
    </div>
    <Select aria-label="Show rows by" choices={RULES} bind:value={form.rule} />
    <div class={['rule', form.rule === 'values' && 'tall']} {@attach focusSearch}>
      {#if form.rule === 'values'}
        <input
          class="box"
          aria-label="Search values"
          placeholder="Search"
          maxlength="255"
          spellcheck="false"
          bind:value={search}
          oninput={() => (ticks = UNTOUCHED)}
        />
        <ValueList listed={answer.value} {search} bind:ticks isPending={answer.isPending} />
      {:else if isOperator(form.rule)}
        <input class="box" aria-label="Value" placeholder="Value" maxlength="255" bind:value={form.text} />
        <div class="pair uneven">
          <Select aria-label="And or or" choices={{ and: 'And', or: 'Or' }} bind:value={form.join} />
          <Select aria-label="Second condition" choices={OPERATORS} bind:value={form.second.operator} />
        </div>
        <input
          class="box"
          aria-label="Second value"
          placeholder="Optional"
          maxlength="255"
          bind:value={form.second.text}
        />
      {:else if form.rule === 'highest' || form.rule === 'lowest'}
        <div class="pair uneven">
          <input class="box" aria-label="How many" inputmode="numeric" bind:value={form.count} />
          <Select aria-label="Unit" choices={{ items: 'Items', percent: 'Percent' }} bind:value={form.unit} />
        </div>
      {/if}
      {#if answer.problem}<p role="alert">{answer.problem}</p>{/if}
    </div>
    <footer>
      <Button disabled={!filter.filtering.includes(column)} onclick={() => apply(null)}>Clear</Button>
      <Button look="outlined" onclick={() => popup.close()}>Cancel</Button>
      <Button look="primary" type="submit" disabled={condition === undefined && !isWaiting}>Apply</Button>
    </footer>
  </form>
</Popup>

<style>
  form,
  .rule {
    display: flex;
    flex-direction: column;
    gap: 8px;
  }
  form {
    width: 284px;
    padding: 6px;
  }
  .rule:empty {
    display: none;
  }
  .tall {
    height: 264px;
  }
  input {
    flex: none;
  }
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  .uneven {
    grid-template-columns: 76px minmax(0, 1fr);
  }
  p {
    margin: 0;
    color: var(--danger);
  }
  footer {
    display: grid;
    grid-template-columns: 1fr auto auto;
    justify-items: start;
    gap: 8px;
  }
</style>
