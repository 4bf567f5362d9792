<!-- The values of a filter's column, to tick. It is one stop for Tab, and the arrow keys go through it. -->
<script lang="ts">
  import { MAX_LISTED_VALUES, type FilterValues } from '../../../electron/api/data.ts';
  import { isTicked, type Ticks } from './filter-form.ts';

  interface Props {
    listed: FilterValues | undefined;
    search: string;
    ticks: Ticks;
    isPending: boolean;
  }

  let { listed, search, ticks = $bindable(), isPending }: Props = $props();
  const values = $derived(listed?.values ?? []);
  const ticked = $derived(values.filter((value) => isTicked(ticks, search, value)).length);

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const boxes = [...event.currentTarget.closest('ul')!.querySelectorAll<HTMLElement>('input')];
    const at = boxes.indexOf(event.currentTarget);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, PageDown: at + 8, PageUp: at - 8, Home: 0, End: Infinity }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    boxes[Math.max(0, Math.min(to, boxes.length - 1))]?.focus();
  }
</script>

<ul aria-label="Values" aria-busy={isPending} tabindex="-1">
  {#if values.length > 0}
    <li>
      <label>
        <input
          type="checkbox"
          checked={ticked === values.length}
          indeterminate={ticked > 0 && ticked < values.length}
          onchange={() => (ticks = { all: ticked < values.length, changed: new Map() })}
          {onkeydown}
        />
        <b>{search === '' ? 'Select all' : 'Select all matches'}</b>
      </label>
    </li>
  {:else}
    <li class="note">{listed ? 'No values match.' : 'Reading the column…'}</li>
  {/if}
  {#each values as value (value.text)}
    <li>
      <label>
        <input
          type="checkbox"
          tabindex="-1"
          checked={isTicked(ticks, search, value)}
          onchange={({ currentTarget: { checked } }) =>
            (ticks = { ...ticks, changed: new Map([...ticks.changed, [value.text, checked]]) })}
          {onkeydown}
        />
        <span>{value.text || '(Blanks)'}</span>
      </label>
      {#if listed?.isComplete}<small>{value.rows.toLocaleString('en')}</small>{/if}
    </li>
  {/each}
</ul>
{#if listed?.isComplete === false}
  <p class="note">The first {MAX_LISTED_VALUES.toLocaleString('en')} values. Search to find others.</p>
{/if}

<style>
  ul {
    flex: 1;
    min-height: 0;
    margin: 0;
    padding: 3px;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: 6px;
    outline: none;
    background: var(--surface);
    accent-color: var(--accent);
  }
  li {
    display: flex;
    align-items: center;
    height: 24px;
    padding: 0 6px;
    border-radius: 4px;
    content-visibility: auto;
  }
  li:not(.note):is(:hover, :focus-within) {
    background: var(--hover);
  }
  label {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 7px;
    min-width: 0;
  }
  input {
    flex: none;
    margin: 0;
    outline-offset: 1px;
  }
  b {
    font-weight: 550;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  small,
  .note {
    margin: 0;
    color: var(--muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
</style>
