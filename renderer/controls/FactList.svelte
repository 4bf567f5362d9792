<script lang="ts">
  let { facts }: { facts: Readonly<Record<string, string>> } = $props();
</script>

<dl class="selectable">
  {#each Object.entries(facts) as [term, value] (term)}
    <div class={{ sentence: value.endsWith('.') }}>
      <dt>{term}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(124px, 1fr));
    gap: 10px 14px;
    margin: 0;
  }
  .sentence {
    grid-column: 1 / -1;
    order: 1;
  }
  dt {
    color: var(--muted);
    font-size: 12px;
  }
  dd {
    margin: 0;
    font-weight: 520;
    overflow-wrap: anywhere;
  }
</style>
