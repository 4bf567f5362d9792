<!-- The model as it is being written, with Solve beneath it. -->
<script lang="ts">
  import { tick } from 'svelte';
  import Button from '../controls/Button.svelte';
  import Disclosure from '../controls/Disclosure.svelte';
  import Field from '../controls/Field.svelte';
  import MenuButton from '../controls/MenuButton.svelte';
  import Note from '../controls/Note.svelte';
  import type { Shell } from '../shell/shell.svelte.ts';
  import DeviceAndTime from '../solvers/DeviceAndTime.svelte';
  import Linked from './Linked.svelte';
  import ModelForm from './ModelForm.svelte';
  import { Picking } from './picking.svelte.ts';
  import { ENGINE_NAMES } from './wording.ts';

  let { shell }: { shell: Shell } = $props();
  const { session, sheet: grid, optimizer } = $derived(shell);
  const { models, form } = $derived(optimizer);
  const { cursor } = $derived(grid);
  const picking = $derived(new Picking(grid, models));
  const isLocked = $derived(session.isReadOnly || session.preview !== undefined);
  const exports = $derived([
    { label: 'LP File…', hint: 'HiGHS, Gurobi, CPLEX', run: () => optimizer.export('lp') },
    { label: 'QUBO File…', hint: 'Annealers', run: () => optimizer.export('qubo') },
  ]);
  let element: HTMLFormElement;

  // A sheet with no model may be visited just for its cells.
  $effect(() => {
    if (!picking.current && models.has(cursor.sheet.id)) models.sheet = cursor.sheet.id;
  });

  /** Behind the edit that leaving the last field has made. */
  function solve() {
    grid.editor.commit();
    // To solve what could be read of a damaged model is to accept it.
    if (models.saved?.faults.length) models.change({});
    grid.queue.run(async () => {
      await tick();
      const wrong = element.querySelector<HTMLElement>('[aria-invalid=true]');
      if (wrong) wrong.focus();
      else void optimizer.solve();
    });
  }
</script>

<svelte:window onkeydowncapture={picking.onkeydown} onpointerupcapture={picking.onpointerup} />

<form bind:this={element} class="form-body" onsubmit={(event) => event.preventDefault()}>
  {#if session.isReadOnly}<Note tone="info">Your link lets you view this workbook, but not solve it.</Note>{/if}
  {#if cursor.sheet.id !== models.sheet && !picking.current}
    <Note tone="info">
      This is the model on {models.sheetName}.
      <button type="button" onclick={() => (models.sheet = cursor.sheet.id)}>Start one on {cursor.sheet.name}</button>
    </Note>
  {/if}
  {#each models.saved?.faults ?? [] as fault, index (index)}
    <Note tone="problem">{fault} It is left out below.</Note>
  {/each}
  {#each models.saved?.notes ?? [] as note, index (index)}<Note tone="info">{note}</Note>{/each}
  <fieldset disabled={isLocked || optimizer.isStarting}>
    <ModelForm {models} {picking} />
    <div class="fields"><DeviceAndTime {session} {form} /></div>
    <Disclosure label="Advanced" changed={form.countChanged(['engine'])}>
      <Field label="Engine" choices={{ auto: 'Automatic', ...ENGINE_NAMES }} bind:value={form.fields.engine} />
    </Disclosure>
  </fieldset>
</form>

<fieldset class="form-footer" disabled={isLocked || models.model.decisions.length === 0}>
  {#if picking.current}
    <div><Note tone="info">Drag over the cells, or use the arrow keys and press Enter. Esc cancels.</Note></div>
  {:else if optimizer.refusal}
    <div><Note tone="problem"><Linked {grid} home={models.sheetName} text={optimizer.refusal} /></Note></div>
  {/if}
  {#if optimizer.isStarting}
    <Button look="outlined" onclick={() => optimizer.cancelStart()}>Cancel</Button>
  {:else}
    <MenuButton label="Export" groups={[exports]} />
  {/if}
  <Button look="primary" icon="play" disabled={optimizer.isStarting} onclick={solve}>
    {optimizer.isStarting ? 'Copying the Workbook…' : 'Solve'}
  </Button>
</fieldset>

<style>
  form fieldset {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    padding: 0;
    border: 0;
  }
  .form-footer {
    grid-template-columns: auto minmax(0, 1fr);
  }
  .form-footer div {
    grid-column: 1 / -1;
  }
  button {
    color: var(--accent);
    text-decoration: underline;
  }
</style>
