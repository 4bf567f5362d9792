<!-- A number that may be left out. What is no number stays in the box, and is not passed on. -->
<script lang="ts">
  import { numberIn } from '../solvers/job-form.svelte.ts';

  interface Props {
    label: string;
    value: number | undefined;
    placeholder: string;
    problem?: string;
    onchange: (value: number | undefined) => void;
  }

  let { label, value, placeholder, problem, onchange }: Props = $props();
  const id = $props.id();
  let text = $derived(String(value ?? ''));
  const typed = $derived(
    text.trim().endsWith('%') ? (numberIn(text.trim().slice(0, -1)) ?? NaN) / 100 : numberIn(text),
  );
  const objection = $derived(Number.isFinite(typed ?? 0) ? problem : 'Enter a number.');
</script>

<div>
  <input
    class="box"
    bind:value={text}
    {placeholder}
    aria-label={label}
    title={label}
    aria-invalid={objection !== undefined}
    aria-describedby={objection && id}
    autocomplete="off"
    onchange={() => Number.isFinite(typed ?? 0) && onchange(typed ?? undefined)}
  />
  {#if objection}<p {id} class="problem" role="alert">{objection}</p>{/if}
</div>
