<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_ITERATIONS, type CalculationOptions } from '../../../electron/api/definitions.ts';
  import Check from '../../controls/Check.svelte';
  import Field from '../../controls/Field.svelte';
  import type { SheetModel } from '../model/sheet-model.svelte.ts';
  import CommandDialog from './CommandDialog.svelte';

  /** Excel's. */
  const USUAL = { limit: 100, tolerance: 0.001 };

  let { model, options, onclose }: { model: SheetModel; options: CalculationOptions; onclose: () => void } = $props();
  const form = $state(
    untrack(() => {
      const { iteration, dates1904 } = options;
      const { limit, tolerance } = iteration ?? USUAL;
      return { iterates: iteration !== null, limit: String(limit), tolerance: String(tolerance), dates1904 };
    }),
  );
  const [limit, tolerance] = $derived([Number(form.limit), Number(form.tolerance.trim() || NaN)]);
  const limitFits = $derived(Number.isInteger(limit) && limit >= 1 && limit <= MAX_ITERATIONS);
  const toleranceFits = $derived(Number.isFinite(tolerance) && tolerance >= 0);
  const iteration = $derived(form.iterates ? { limit, tolerance } : null);
  const isValid = $derived(!form.iterates || (limitFits && toleranceFits));
</script>

<CommandDialog
  {model}
  title="Calculation options"
  verb="Apply"
  command={isValid ? { type: 'setCalculation', iteration, dates1904: form.dates1904 } : undefined}
  {onclose}
>
  <Check label="Work out circular references by iteration" bind:checked={form.iterates} />
  {#if form.iterates}
    <div class="fields">
      <Field
        label="Most iterations"
        bind:value={form.limit}
        problem={limitFits ? undefined : `Give a whole number from 1 to ${MAX_ITERATIONS.toLocaleString('en')}.`}
      />
      <Field
        label="Stop when every change is under"
        bind:value={form.tolerance}
        problem={toleranceFits ? undefined : 'Give a number that is not negative.'}
      />
    </div>
  {/if}
  <Check label="Count dates from 1904" bind:checked={form.dates1904} />
  {#if form.dates1904 !== options.dates1904}
    <p>
      Dates that are already entered keep their numbers, and so will show four years {form.dates1904
        ? 'later'
        : 'earlier'}.
    </p>
  {/if}
</CommandDialog>

<style>
  p {
    margin: 0;
    color: var(--warning);
  }
</style>
