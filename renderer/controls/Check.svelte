<!-- A labelled checkbox. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    checked: boolean;
  }

  let { label, checked = $bindable(), ...attributes }: Props = $props();
</script>

<label><input type="checkbox" bind:checked {...attributes} />{label}</label>

<style>
  label {
    display: flex;
    align-items: center;
    gap: 7px;
    width: fit-content;
    accent-color: var(--accent);
  }
  input {
    margin: 0;
    outline-offset: 1px;
  }
</style>
