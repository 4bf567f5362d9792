<!-- Shows how a CSV file will be read. Only what the user changes is passed on; the rest is left to the reader. -->
<script lang="ts">
  import { ENCODINGS, type CsvChoices } from '../../electron/api/csv.ts';
  import { columnName } from '../../electron/api/grid.ts';
  import Button from '../controls/Button.svelte';
  import type { Choices } from '../controls/choices.ts';
  import Dialog from '../controls/Dialog.svelte';
  import Field from '../controls/Field.svelte';
  import Note from '../controls/Note.svelte';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';
  import type { CsvQuestion } from './files.svelte.ts';

  const SETTINGS: readonly [keyof CsvChoices, string, Choices][] = [
    ['encoding', 'Encoding', ENCODINGS],
    ['delimiter', 'Delimiter', { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Space', ':': 'Colon' }],
    ['decimalMark', 'Decimal mark', { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' }],
    ['dateOrder', 'Date order', { 'day-first': 'Day first: 31/01', 'month-first': 'Month first: 01/31' }],
  ];

  let { session, question }: { session: Session; question: CsvQuestion } = $props();
  let csv = $state.raw<CsvChoices>({});

  const preview = new Answer(
    () => csv,
    () => session.request('app.previewCsv', { path: question.path, csv }),
  );
  const settings = $derived({ ...preview.value?.settings, ...csv });
  const ambiguousDate = $derived(csv.dateOrder ? null : preview.value?.ambiguousDate);
  const cells = $derived(preview.value?.cells ?? []);
  const columns = $derived([...Array(Math.max(0, ...cells.map(({ column }) => column + 1))).keys()]);
  const rows = $derived(Map.groupBy(cells, ({ row }) => row));

  /** What was detected is on the list even if it is none of the usual ones. */
  function choicesFor(name: keyof CsvChoices, usual: Choices): Choices {
    const value = settings[name] ?? '';
    if (value in usual) return usual;
    return { [value]: value || (name === 'dateOrder' && ambiguousDate ? 'Choose…' : 'Automatic'), ...usual };
  }
</script>

<Dialog
  wide
  title="Open {question.path.replace(/.*[/\\]/, '')}"
  onclose={(submitted) => question.answer(submitted ? csv : null)}
>
  <div class="settings">
    {#each SETTINGS as [name, label, usual] (name)}
      <Field
        {label}
        choices={choicesFor(name, usual)}
        bind:value={() => settings[name] ?? '', (value: string) => (csv = { ...csv, [name]: value || undefined })}
      />
    {/each}
  </div>
  <div class="preview selectable" aria-busy={preview.isPending}>
    <table aria-label="Preview">
      <thead>
        <tr>
          <td></td>{#each columns as column (column)}<th scope="col">{columnName(column)}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as [row, filled] (row)}
          <tr>
            <th scope="row">{row + 1}</th>
            {#each columns as column (column)}
              {const cell = $derived(filled.find((other) => other.column === column))}
              <td class={cell?.kind}>{cell?.text}</td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <div class="notes">
    {#if preview.problem}
      <Note tone="problem">{preview.problem}</Note>
    {:else if ambiguousDate}
      <Note tone="problem">Does the day or the month come first in {ambiguousDate}? Choose the date order.</Note>
    {:else if preview.value?.notes.length}
      <Note tone="info">{preview.value.notes.join(' ')}</Note>
    {/if}
  </div>
  {#snippet buttons(cancel)}
    <Button look="outlined" onclick={cancel}>Cancel</Button>
    <Button look="primary" type="submit" disabled={!preview.value || !!ambiguousDate}>Open</Button>
  {/snippet}
</Dialog>

<style>
  .settings {
    display: grid;
    grid-template-columns: 3fr 2fr 2fr 2fr;
    gap: 10px;
  }
  .preview {
    height: min(264px, 36vh);
    margin-top: 14px;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface);
  }
  [aria-busy='true'] table {
    opacity: 0.35;
    transition: opacity 0.1s 0.15s;
  }
  table {
    border-spacing: 0;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    max-width: 240px;
    height: 24px;
    padding: 0 8px;
    overflow: hidden;
    border: solid var(--gridline);
    border-width: 0 1px 1px 0;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  th,
  thead td {
    background: var(--chrome);
    color: var(--muted);
    font-size: 11.5px;
    font-weight: 500;
  }
  thead {
    position: sticky;
    top: 0;
  }
  thead th {
    min-width: 88px;
  }
  .number {
    color: var(--accent);
    text-align: right;
  }
  .notes:has(:global(*)) {
    margin-top: 12px;
  }
</style>
