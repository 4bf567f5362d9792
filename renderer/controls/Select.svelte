<script lang="ts">
  import type { HTMLSelectAttributes } from 'svelte/elements';
  import type { Choices } from './choices.ts';
  import Icon from './Icon.svelte';

  interface Props extends HTMLSelectAttributes {
    choices: Choices;
    value: string;
  }

  let { choices, value = $bindable(), ...attributes }: Props = $props();
</script>

<span>
  <select class="box" bind:value {...attributes}>
    {#each Object.entries(choices) as [choice, label] (choice)}<option value={choice}>{label}</option>{/each}
  </select>
  <Icon name="chevronDown" size={14} />
</span>

<style>
  span {
    position: relative;
    display: grid;
    align-items: center;
    min-width: 0;
  }
  select {
    padding-right: 26px;
    text-overflow: ellipsis;
    appearance: none;
  }
  span :global(svg) {
    position: absolute;
    right: 8px;
    color: var(--muted);
    pointer-events: none;
  }
</style>
