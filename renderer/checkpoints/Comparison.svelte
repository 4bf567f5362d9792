<script lang="ts">
  import Note from '../controls/Note.svelte';
  import { figure } from '../controls/quantities.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';
  import { factsOf, type Picked } from './picked.ts';

  let { session, first, second }: { session: Session; first: Picked; second: Picked } = $props();
  const pair = $derived({ first: first.ref, second: second.ref });
  const comparison = new Answer(
    () => pair,
    () => session.request('jobs.compare', pair),
  );
  const [left, right] = $derived(
    [first, second].map((picked): Record<string, string> => ({
      Problem: picked.title,
      Job: picked.ref.id,
      ...factsOf(picked),
    })),
  );
  const measures = $derived(first.kind === 'covering' && second.kind === 'covering' ? 'sizes' : 'objectives');
  const gap = $derived(
    Number(Math.abs((second.summary.objective ?? NaN) - (first.summary.objective ?? NaN)).toPrecision(10)),
  );
</script>

{#if comparison.problem !== undefined}
  <Note tone="problem">{comparison.problem}</Note>
{:else}
  <Note tone="info">
    {#if gap === 0}Their {measures} are equal.{:else if gap > 0}Their {measures} are {figure(gap)} apart.{/if}
    {comparison.isPending ? '' : comparison.value?.difference}
  </Note>
{/if}
<table class="figures selectable" aria-label="Comparison">
  <thead>
    <tr><td></td><th>Checkpoint {first.ref.checkpoint}</th><th>Checkpoint {second.ref.checkpoint}</th></tr>
  </thead>
  <tbody>
    {#each Object.keys({ ...left, ...right }) as term (term)}
      <tr class={{ same: left?.[term] === right?.[term] }}>
        <th class="words" scope="row">{term}</th>
        <td>{left?.[term] ?? '–'}</td>
        <td>{right?.[term] ?? '–'}</td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    table-layout: fixed;
  }
  td {
    overflow: hidden;
    font-weight: 580;
    text-overflow: ellipsis;
  }
  .same td {
    color: var(--muted);
    font-weight: 400;
  }
</style>
