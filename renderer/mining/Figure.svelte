<!-- A large figure, and what it means. -->
<script lang="ts">
  interface Props {
    title: string;
    value: string;
    aside: string;
    meaning: string;
    isGood?: boolean;
    /** Makes it a button. */
    choice?: { readonly isChosen: boolean; readonly hint: string; choose(): void };
  }

  let { title, value, aside, meaning, isGood = false, choice }: Props = $props();
</script>

{#snippet content()}
  <small>{title}</small>
  <b class={{ good: isGood }} aria-label={title}>{value}</b>
  <span>{aside}</span>
  <small>{meaning}</small>
{/snippet}

{#if choice}
  <button class="figure" aria-pressed={choice.isChosen} title={choice.hint} onclick={() => choice.choose()}>
    {@render content()}
  </button>
{:else}
  <div class="figure selectable">{@render content()}</div>
{/if}

<style>
  .figure {
    display: grid;
    align-content: start;
    padding: 8px 10px;
    border-radius: 8px;
    font-variant-numeric: tabular-nums;
    text-align: left;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    background: var(--accent-wash);
  }
  b {
    font-size: 24px;
    font-weight: 640;
    letter-spacing: -0.015em;
    line-height: 32px;
    white-space: nowrap;
  }
  .good {
    color: var(--good);
  }
  span {
    margin-bottom: 4px;
    font-weight: 500;
  }
  small {
    color: var(--muted);
    font-size: 12px;
    font-variant-numeric: normal;
  }
</style>
