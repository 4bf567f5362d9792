<!-- Colours to choose from with the arrow keys, and a field for any other. -->
<script lang="ts">
  import Button from '../../controls/Button.svelte';
  import { SWATCHES, SWATCHES_IN_A_ROW } from './swatches.ts';

  interface Props {
    /** What having no colour is called. */
    none: string;
    chosen: string | undefined;
    onchoose: (color: string | null) => void;
  }

  const STEPS: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -SWATCHES_IN_A_ROW,
    ArrowDown: SWATCHES_IN_A_ROW,
  };

  let { none, chosen, onchoose }: Props = $props();
  const tabStop = $derived(SWATCHES.find(({ color }) => color === chosen) ?? SWATCHES[0]);
  let typed = $derived(chosen ?? '');
  const custom = $derived(/^#?([\da-f]{6})$/i.exec(typed.trim())?.[1]?.toLowerCase());

  function move(event: KeyboardEvent & { currentTarget: HTMLElement }, index: number) {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    event.currentTarget.parentElement?.querySelectorAll('button')[index + step]?.focus();
  }
</script>

<div class="swatches" role="group" aria-label="Colours" style:--columns={SWATCHES_IN_A_ROW}>
  {#each SWATCHES as swatch, index (swatch.name)}
    <button
      aria-label={swatch.name}
      aria-pressed={swatch.color === chosen}
      title={swatch.name}
      tabindex={swatch === tabStop ? 0 : -1}
      style:background={swatch.color}
      onkeydown={(event) => move(event, index)}
      onclick={() => onchoose(swatch.color)}
    ></button>
  {/each}
</div>
<form
  onsubmit={(event) => {
    event.preventDefault();
    if (custom) onchoose(`#${custom}`);
  }}
>
  <Button look="outlined" onclick={() => onchoose(null)}>{none}</Button>
  <input
    class="box"
    aria-label="Other colour, in hexadecimal"
    aria-invalid={typed !== '' && !custom}
    placeholder="#rrggbb"
    spellcheck="false"
    bind:value={typed}
  />
</form>

<style>
  .swatches {
    display: grid;
    grid-template-columns: repeat(var(--columns), 20px);
    gap: 4px;
    padding: 5px;
  }
  .swatches button {
    height: 20px;
    border-radius: 5px;
    outline-offset: 1px;
    box-shadow: inset 0 0 0 1px var(--thumb);
  }
  .swatches button:is(:hover, [aria-pressed='true']) {
    box-shadow:
      0 0 0 1px var(--raised),
      0 0 0 2.5px var(--text);
  }
  form {
    display: grid;
    grid-template-columns: 114px 114px;
    gap: 8px;
    padding: 5px;
  }
  input {
    height: 28px;
  }
</style>
