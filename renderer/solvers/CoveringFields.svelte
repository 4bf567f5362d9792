<script lang="ts">
  import Disclosure from '../controls/Disclosure.svelte';
  import Field from '../controls/Field.svelte';
  import type { Session } from '../session/session.svelte.ts';
  import { ADVANCED, type CoveringForm } from './covering-form.svelte.ts';
  import DeviceAndTime from './DeviceAndTime.svelte';

  const SYMMETRIES = { auto: 'Automatic', none: 'None', given: 'My generators' };
  const PLACES = { auto: 'By the budget', device: 'On the GPU', host: 'In host memory' };

  let { session, form }: { session: Session; form: CoveringForm } = $props();
  const { problems } = $derived(form);
</script>

<div class="fields">
  <Field
    label="Symmetry"
    hint="A code that a group maps to itself is far quicker to search for."
    choices={SYMMETRIES}
    bind:value={form.fields.symmetry}
  />
  <DeviceAndTime {session} {form} canSpread />
  <Field
    label="Target size"
    hint="The search stops at a code this good."
    placeholder="None"
    bind:value={form.fields.target}
    problem={problems.target}
  />
</div>
{#if form.fields.symmetry === 'given'}
  <Field label="Generators" bind:value={form.fields.generators} problem={problems.generators} />
{/if}

<Disclosure label="Advanced" changed={form.countChanged(ADVANCED)}>
  <div class="fields">
    <Field label="Seed" placeholder="Random" bind:value={form.fields.seed} problem={problems.seed} />
    <Field
      label="GPU budget in GiB"
      hint="Fields that exceed it are streamed from host memory."
      placeholder="What is free"
      bind:value={form.fields.deviceBudget}
      problem={problems.deviceBudget}
    />
    <Field label="Coverage counts" choices={PLACES} bind:value={form.fields.counts} />
    <Field label="Gain and loss map" choices={PLACES} bind:value={form.fields.map} />
  </div>
</Disclosure>
