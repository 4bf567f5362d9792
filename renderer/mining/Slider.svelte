<!-- A whole number between two bounds. It shows its value while dragged, and hands it over when let go. -->
<script lang="ts">
  interface Props {
    label: string;
    hint: string;
    value: number;
    min: number;
    max: number;
    words: (value: number) => string;
    /** Once it has settled, `value` is what holds. */
    onchange: (value: number) => Promise<unknown>;
  }

  let { label, hint, value, min, max, words, onchange }: Props = $props();
  const id = $props.id();
  let moved = $state<number>();
  const shown = $derived(moved ?? value);

  async function commit() {
    const chosen = shown;
    await onchange(chosen);
    if (moved === chosen) moved = undefined;
  }
</script>

<div title={hint}>
  <label for={id}>{label}</label>
  <b>{words(shown)}</b>
  <input
    {id}
    type="range"
    {min}
    {max}
    aria-valuetext={words(shown)}
    style:--filled="{(100 * (shown - min)) / (max - min)}%"
    bind:value={() => shown, (next: number) => (moved = next)}
    onchange={commit}
  />
</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
  }
  b {
    font-variant-numeric: tabular-nums;
    font-weight: 560;
  }
  input {
    grid-column: 1 / -1;
    height: 20px;
    margin: 0;
    border-radius: 4px;
    appearance: none;
    background: linear-gradient(to right, var(--accent) var(--filled), var(--border) 0) center / 100% 4px no-repeat;
    outline-offset: 1px;
  }
  input::-webkit-slider-thumb {
    width: 14px;
    height: 14px;
    border-radius: 50%;
    appearance: none;
    background: var(--accent);
  }
  input::-moz-range-thumb {
    border: 0;
    background: var(--accent);
  }
</style>
