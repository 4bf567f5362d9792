<script lang="ts">
  import type { ListedMiner } from '../../electron/api/mining-desk.ts';
  import ActivityBadge from './ActivityBadge.svelte';
  import { nameOf } from './wording.ts';

  interface Props {
    miners: readonly ListedMiner[];
    chosen: string;
    onchoose: (id: string) => void;
  }

  let { miners, chosen, onchoose }: Props = $props();
</script>

<nav aria-label="Miners">
  {#each miners as miner (miner.id)}
    <button aria-current={miner.id === chosen} onclick={() => onchoose(miner.id)}>
      <b>{nameOf(miner)}</b>
      <ActivityBadge {miner} />
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  button {
    display: flex;
    align-items: center;
    gap: 8px;
    max-width: 260px;
    padding: 6px 8px 6px 12px;
    border-radius: 9px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='true'] {
    background: var(--surface);
    box-shadow: inset 0 0 0 1px var(--border);
  }
  b {
    overflow: hidden;
    font-weight: 560;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
