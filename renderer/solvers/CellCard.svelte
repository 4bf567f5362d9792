<!-- What is known of a cell before any search. -->
<script lang="ts">
  import { titleOf } from '../../electron/api/covering-job.ts';
  import type { Cell } from '../../electron/api/covering.ts';
  import type { Preview } from '../../electron/api/jobs.ts';
  import { count, figure } from '../controls/quantities.ts';

  let { cell, preview }: { cell: Cell; preview: Preview } = $props();
  const { facts, notes, plan } = $derived(preview);
  const ball = $derived(
    'facts' in plan && plan.facts.ballSize ? `, with balls of ${figure(Number(plan.facts.ballSize))}` : '',
  );

  const known = $derived.by(() => {
    const { lowerBound, upperBound } = facts;
    if (typeof lowerBound !== 'number' || typeof upperBound !== 'number') return 'The tables do not list it';
    const size = count(upperBound, 'word');
    return lowerBound === upperBound ? `The minimum is ${size}` : `The minimum is ${figure(lowerBound)} to ${size}`;
  });
</script>

<div class="selectable" role="group" aria-label="Cell">
  <b>{titleOf(cell)}</b>
  <small>{count(Number(facts.points), 'point')}{ball}</small>
  <b>{known}</b>
  {#if facts.boundsFrom}<small>{facts.boundsFrom}</small>{/if}
  {#each notes as note, index (index)}<small>{note}</small>{/each}
</div>

<style>
  div {
    display: grid;
    gap: 1px;
    padding: 10px 14px;
    border: 1px solid var(--border);
    border-radius: 10px;
    overflow-wrap: anywhere;
  }
  b {
    font-weight: 580;
  }
  small + b {
    margin-top: 7px;
  }
  small {
    color: var(--muted);
    font-size: 12px;
  }
</style>
