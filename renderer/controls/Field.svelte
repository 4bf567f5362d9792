<!-- A labelled box for text, or with `choices` a list to choose from. -->
<script lang="ts">
  import type { Choices } from './choices.ts';
  import Select from './Select.svelte';

  interface Props {
    label: string;
    value: string;
    choices?: Choices;
    placeholder?: string;
    hint?: string;
    problem?: string;
  }

  let { label, value = $bindable(), choices, placeholder, hint, problem }: Props = $props();
  const id = $props.id();
</script>

<div title={hint}>
  <label for={id}>{label}</label>
  {#if choices}
    <Select {id} {choices} bind:value />
  {:else}
    <input
      {id}
      class="box"
      bind:value
      {placeholder}
      aria-invalid={problem !== undefined}
      aria-describedby={problem && `${id}-problem`}
      spellcheck="false"
      autocomplete="off"
    />
  {/if}
  {#if problem}<p id="{id}-problem" role="alert">{problem}</p>{/if}
</div>

<style>
  div {
    display: grid;
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
  }
  label {
    color: var(--muted);
    font-size: 12px;
  }
  p {
    margin: 0;
    color: var(--danger);
    font-size: 12px;
  }
</style>
