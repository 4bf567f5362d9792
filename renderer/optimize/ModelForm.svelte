<!-- The three parts of a model. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Constraint, Decision, ModelField, Objective } from '../../electron/api/optimize.ts';
  import Button from '../controls/Button.svelte';
  import Check from '../controls/Check.svelte';
  import Select from '../controls/Select.svelte';
  import type { Models } from './models.svelte.ts';
  import NumberField from './NumberField.svelte';
  import type { Picking } from './picking.svelte.ts';
  import RangeField from './RangeField.svelte';

  const GOALS = { max: 'Maximise', min: 'Minimise', value: 'Reach a value' };
  const KINDS = { continuous: 'Any number', integer: 'Whole number', binary: 'Yes or no (1, 0)' };
  const RELATIONS = { '<=': '≤', '=': '=', '>=': '≥', allDifferent: 'All different' };

  let { models, picking }: { models: Models; picking: Picking } = $props();
  const { decisions, constraints, nonNegative } = $derived(models.model);
  const objective: Objective = $derived(models.model.objective ?? { goal: 'max', cell: '' });

  function setGoal(goal: Objective['goal']) {
    const { cell } = objective;
    models.change({ objective: goal === 'value' ? { goal, cell, value: 0 } : { goal, cell } });
  }

  function setDecision(index: number, part: Partial<Decision>) {
    const decision = { ...decisions[index]!, ...part };
    const { cells, kind } = decision;
    models.change({ decisions: decisions.with(index, kind === 'binary' ? { cells, kind } : decision) });
  }

  function setConstraint(index: number, part: { left?: string; relation?: Constraint['relation']; right?: string }) {
    const { left, relation, right } = { right: '', ...constraints[index]!, ...part };
    const constraint = relation === 'allDifferent' ? { left, relation } : { left, relation, right };
    models.change({ constraints: constraints.with(index, constraint) });
  }

  async function add(part: Parameters<Models['change']>[0], field: ModelField) {
    models.change(part);
    await tick();
    document.querySelector<HTMLElement>(`[data-field="${field}"]`)?.focus();
  }
</script>

{#snippet range(field: ModelField, label: string, value: string, placeholder: string, onchange: (text: string) => void)}
  <RangeField {models} {picking} {field} {label} {value} {placeholder} {onchange} />
{/snippet}

{#snippet problems(fields: ModelField[])}
  {#each fields as field (field)}
    {const problem = $derived(models.fields[field]?.problem)}
    {#if problem && picking.current?.field !== field}
      <p id="problem-{field.replace(' ', '-')}" class="problem whole" role="alert">{problem}</p>
    {/if}
  {/each}
{/snippet}

<section aria-label="Goal">
  <header><h3>Goal</h3></header>
  <div class={['entry', objective.goal === 'value' ? 'target' : 'goal']}>
    <Select aria-label="Goal" choices={GOALS} bind:value={() => objective.goal, setGoal} />
    {@render range('objective', 'Objective cell', objective.cell, 'Formula cell', (cell) =>
      models.change({ objective: { ...objective, cell } }),
    )}
    {#if objective.goal === 'value'}
      <NumberField
        label="Value to reach"
        placeholder="0"
        value={objective.value}
        onchange={(value = 0) => models.change({ objective: { goal: 'value', cell: objective.cell, value } })}
      />
    {/if}
    {@render problems(['objective'])}
  </div>
</section>

<section aria-label="Cells to change">
  <header>
    <h3>Cells to change</h3>
    <Button
      icon="plus"
      aria-label="Add cells to change"
      onclick={() =>
        add({ decisions: [...decisions, { cells: '', kind: 'continuous' }] }, `decision ${decisions.length}`)}
    >
      Add
    </Button>
  </header>
  {#each decisions as { cells, kind, lower, upper }, index (index)}
    {const name = $derived(`Range ${index + 1}`)}
    <div class="entry decision">
      {@render range(`decision ${index}`, name, cells, 'Cells', (cells) => setDecision(index, { cells }))}
      <Select
        aria-label="{name} holds"
        choices={KINDS}
        bind:value={() => kind, (chosen) => setDecision(index, { kind: chosen })}
      />
      <Button
        icon="close"
        aria-label="Remove {name.toLowerCase()}"
        onclick={() => models.change({ decisions: decisions.toSpliced(index, 1) })}
      />
      {@render problems([`decision ${index}`])}
      {#if kind !== 'binary'}
        <NumberField
          label="{name} is at least"
          placeholder={nonNegative ? 'At least 0' : 'At least'}
          value={lower}
          onchange={(lower: number | undefined) => setDecision(index, { lower })}
        />
        <NumberField
          label="{name} is at most"
          placeholder="At most"
          value={upper}
          problem={(upper ?? Infinity) < (lower ?? -Infinity) ? 'This is below the least.' : undefined}
          onchange={(upper: number | undefined) => setDecision(index, { upper })}
        />
      {/if}
    </div>
  {:else}
    <p class="hint">The inputs that Solve may choose, such as how many of each thing to make.</p>
  {/each}
  {#if decisions.some(({ kind }) => kind !== 'binary')}
    <Check
      label="Cells with no lower limit stay at 0 or above"
      bind:checked={() => nonNegative, (nonNegative) => models.change({ nonNegative })}
    />
  {/if}
</section>

<section aria-label="Constraints">
  <header>
    <h3>Constraints</h3>
    <Button
      icon="plus"
      aria-label="Add a constraint"
      onclick={() =>
        add({ constraints: [...constraints, { left: '', relation: '<=', right: '' }] }, `left ${constraints.length}`)}
    >
      Add
    </Button>
  </header>
  {#each constraints as constraint, index (index)}
    {const name = $derived(`Constraint ${index + 1}`)}
    <div class={['entry', 'right' in constraint ? 'comparison' : 'decision']}>
      {@render range(`left ${index}`, `${name}, cells`, constraint.left, 'Cells', (left) =>
        setConstraint(index, { left }),
      )}
      <Select
        aria-label="{name}, relation"
        choices={RELATIONS}
        bind:value={() => constraint.relation, (chosen) => setConstraint(index, { relation: chosen })}
      />
      {#if 'right' in constraint}
        {@render range(`right ${index}`, `${name}, limit`, constraint.right, 'Limit', (right) =>
          setConstraint(index, { right }),
        )}
      {/if}
      <Button
        icon="close"
        aria-label="Remove {name.toLowerCase()}"
        onclick={() => models.change({ constraints: constraints.toSpliced(index, 1) })}
      />
      {@render problems([`left ${index}`, `right ${index}`])}
      {#if !('right' in constraint)}<p class="hint whole">The cells hold 1, 2, 3 and so on, in some order.</p>{/if}
    </div>
  {:else}
    <p class="hint">What an answer must respect, such as a total that stays within a budget.</p>
  {/each}
</section>

<style>
  section {
    display: grid;
    gap: 6px;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    min-height: 24px;
    color: var(--accent);
  }
  h3 {
    color: var(--text);
  }
  .entry {
    display: grid;
    align-items: start;
    gap: 4px;
  }
  .goal {
    grid-template-columns: 124px minmax(0, 1fr);
  }
  .target {
    grid-template-columns: 124px minmax(0, 3fr) minmax(0, 2fr);
  }
  .decision {
    grid-template-columns: minmax(0, 1fr) 144px 28px;
  }
  .comparison {
    grid-template-columns: minmax(0, 1fr) 50px minmax(0, 1fr) 28px;
  }
  .whole {
    grid-column: 1 / -1;
  }
  p,
  .entry :global(.problem) {
    margin: 0;
    color: var(--muted);
    font-size: 12px;
  }
  .entry :global(.problem) {
    color: var(--danger);
  }
</style>
