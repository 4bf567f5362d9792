<!-- The name manager. Each change is made at once, as a step of undo of its own. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { DefinedName } from '../../../electron/api/definitions.ts';
  import { messageOf } from '../../../electron/api/refusal.ts';
  import type { Command } from '../../../electron/api/workbook.ts';
  import Button from '../../controls/Button.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import Field from '../../controls/Field.svelte';
  import { Answer } from '../../session/answer.svelte.ts';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import { referenceToSelection } from './names.ts';

  /** A file may have tens of thousands. */
  const MOST_SHOWN = 200;

  let { model, onclose }: { model: SheetModel; onclose: () => void } = $props();
  const { cells, cursor, session } = untrack(() => model);
  const scopes = $derived({ '': 'Workbook', ...Object.fromEntries(cursor.sheets.map(({ id, name }) => [id, name])) });
  const scopeName = (scope: string | null) => cursor.sheets.find(({ id }) => id === scope)?.name ?? 'Workbook';

  const names = new Answer(
    () => session.workbook?.revision,
    () => session.request('workbook.names', {}),
  );
  let search = $state('');
  const matching = $derived(
    (names.value ?? []).filter(({ name, formula }) => (name + formula).toLowerCase().includes(search.toLowerCase())),
  );

  const blank = () => ({ name: '', scope: '', formula: referenceToSelection(model) });
  let form = $state(blank());
  let editing = $state.raw<DefinedName>();
  let problem = $state<string>();
  let fields: HTMLElement;

  function choose(name?: DefinedName) {
    [editing, problem] = [name, undefined];
    form = name ? { ...name, scope: name.scope ?? '' } : blank();
    fields.querySelector('input')?.focus();
  }

  async function run(command: Command) {
    try {
      await cells.edit(command);
      choose();
    } catch (error) {
      problem = messageOf(error);
    }
  }

  function save() {
    const { name, scope, formula } = form;
    void run({
      type: 'defineName',
      name: name.trim(),
      scope: scope || null,
      sheet: cursor.sheet.id,
      formula,
      replaces: editing,
    });
  }
</script>

<Dialog title="Names" wide onsubmit={save} {onclose}>
  <div class="form" bind:this={fields}>
    <Field label="Name" bind:value={form.name} />
    <Field label="Scope" bind:value={form.scope} choices={scopes} />
    <Field label="Refers to" bind:value={form.formula} hint="A reference without $ is counted from A1." />
    <Button look="primary" type="submit" disabled={form.name.trim() === ''}>{editing ? 'Save' : 'Add'}</Button>
    {#if editing}<Button look="outlined" onclick={() => choose()}>New</Button>{/if}
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <div class="list">
    <table class="figures" aria-label="Defined names">
      <thead><tr><th>Name</th><th>Scope</th><th>Refers to</th><td></td></tr></thead>
      <tbody>
        {#each matching.slice(0, MOST_SHOWN) as each (`${each.scope}!${each.name}`)}
          <tr class={{ chosen: each.name === editing?.name && each.scope === editing.scope }}>
            <td>
              <button type="button" aria-label="Edit {each.name}" onclick={() => choose(each)}>{each.name}</button>
            </td>
            <td>{scopeName(each.scope)}</td>
            <td title={each.formula}>{each.formula}</td>
            <td>
              <Button
                icon="trash"
                aria-label="Delete {each.name}"
                onclick={() => run({ type: 'deleteName', ...each })}
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
    {#if names.value?.length === 0}
      <p>No names yet. You can also select cells and type a name into the name box.</p>
    {:else if matching.length > MOST_SHOWN}
      <p>{(matching.length - MOST_SHOWN).toLocaleString('en')} more. Search to find them.</p>
    {/if}
  </div>
  {#snippet buttons(cancel)}
    <input class="box" aria-label="Search names" placeholder="Search" bind:value={search} />
    <Button look="outlined" onclick={cancel}>Close</Button>
  {/snippet}
</Dialog>

<style>
  .form {
    display: grid;
    grid-template-columns: 160px 130px minmax(0, 1fr);
    grid-auto-flow: column;
    align-items: end;
    gap: 8px;
  }
  .list {
    height: 240px;
    margin-top: 14px;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--surface);
  }
  table {
    table-layout: fixed;
  }
  table.figures :is(th, td) {
    padding-block: 0;
    height: 30px;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  th:nth-child(1) {
    width: 168px;
  }
  th:nth-child(2) {
    width: 138px;
  }
  thead td {
    width: 48px;
  }
  td > button {
    color: var(--accent);
    font-weight: 550;
    outline-offset: 2px;
  }
  .chosen {
    background: var(--accent-wash);
  }
  p {
    margin: 10px;
    color: var(--muted);
  }
  .problem {
    margin: 8px 0 0;
    color: var(--danger);
  }
  input {
    width: 220px;
    margin-right: auto;
  }
</style>
