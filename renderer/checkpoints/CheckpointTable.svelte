<script lang="ts">
  import type { CheckpointEntry } from '../../electron/api/jobs.ts';
  import { figure, timeSpan } from '../controls/quantities.ts';
  import { objectiveName } from '../jobs/wording.ts';
  import { REASONS } from './picked.ts';

  interface Props {
    kind: string;
    entries: readonly CheckpointEntry[];
    chosen?: number;
    onchoose: (number: number) => void;
  }

  let { kind, entries, chosen, onchoose }: Props = $props();
  const group = $props.id();
</script>

<div class="card">
  <table class="figures" aria-label="Checkpoints">
    <thead>
      <tr><th>No.</th><th class="words">Reason</th><th>After</th><th>{objectiveName(kind)}</th></tr>
    </thead>
    <tbody>
      {#each entries as { number, summary } (number)}
        <tr class={{ chosen: number === chosen }}>
          <td>
            {number}
            <input
              type="radio"
              name={group}
              aria-label="Checkpoint {number}"
              checked={number === chosen}
              disabled={!summary}
              onclick={() => onchoose(number)}
            />
          </td>
          {#if summary}
            <td class="words">{REASONS[summary.reason]}</td>
            <td>{timeSpan(summary.seconds)}</td>
            <td>{summary.objective === null ? 'No solution' : figure(summary.objective)}</td>
          {:else}
            <td class="words damaged" colspan="3">Damaged, and passed over</td>
          {/if}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .card {
    padding: 6px 8px 8px;
  }
  tbody tr {
    position: relative;
  }
  tbody tr:hover {
    background: var(--hover);
  }
  tbody tr.chosen {
    background: var(--accent-wash);
  }
  th:first-child {
    width: 44px;
  }
  /* The radio button covers its row, and brings the arrow keys with it. */
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    appearance: none;
  }
  .damaged {
    color: var(--danger);
  }
</style>
