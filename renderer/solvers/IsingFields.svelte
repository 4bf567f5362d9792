<script lang="ts">
  import type { Snippet } from 'svelte';
  import Disclosure from '../controls/Disclosure.svelte';
  import Field from '../controls/Field.svelte';
  import { ALGORITHM_NAMES } from '../jobs/wording.ts';
  import type { Session } from '../session/session.svelte.ts';
  import DeviceAndTime from './DeviceAndTime.svelte';
  import { ADVANCED, type IsingForm, type NumberField } from './ising-form.svelte.ts';

  let { session, form, children }: { session: Session; form: IsingForm; children?: Snippet } = $props();
  const { problems } = $derived(form);
</script>

{#snippet number(name: NumberField, label: string, hint: string, placeholder = 'Automatic')}
  <Field {label} {hint} {placeholder} bind:value={form.fields[name]} problem={problems[name]} />
{/snippet}

<div class="fields">
  <Field label="Algorithm" choices={{ auto: 'Automatic', ...ALGORITHM_NAMES }} bind:value={form.fields.algorithm} />
  <DeviceAndTime {session} {form} canSpread />
  {@render number('target', 'Target objective', 'The search stops at an objective this good.', 'None')}
</div>

<Disclosure label="Advanced" changed={form.countChanged(ADVANCED)}>
  <div class="fields">
    {@render number('reads', 'Reads', 'How many states are annealed side by side.')}
    {@render number('rounds', 'Rounds', 'How many times the reads start afresh.')}
    {@render number('sweeps', 'Sweeps', 'The length of each round.')}
    {@render number('sweepsPerBeta', 'Sweeps per beta', 'Sweeps at each temperature.')}
    {@render number('firstBeta', 'First beta', 'The inverse temperature that a round starts at.')}
    {@render number('lastBeta', 'Last beta', 'The inverse temperature that a round ends at.')}
    <Field label="Schedule" choices={{ geometric: 'Geometric', linear: 'Linear' }} bind:value={form.fields.schedule} />
    {@render number('seed', 'Seed', 'The same seed and sweeps give the same reads.', 'Random')}
    <Field
      label="Coefficients"
      hint="Reported objectives are exact either way."
      choices={{ any: 'Round if need be', exact: 'Exact, or refuse' }}
      bind:value={form.fields.coefficients}
    />
    {@render number('maxNodes', 'Most variables', 'A larger model is refused.', 'As many as fit')}
  </div>
  {@render children?.()}
</Disclosure>
