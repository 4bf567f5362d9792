<!-- The largest models that each solver can hold on one device. -->
<script lang="ts">
  import type { ComputeOptions } from '../../electron/api/devices.ts';
  import { GRAPH_FAMILIES, PRECISIONS, type GraphFamily } from '../../electron/api/ising.ts';
  import Button from '../controls/Button.svelte';
  import Note from '../controls/Note.svelte';
  import { bytes, compact, count, figure } from '../controls/quantities.ts';
  import Select from '../controls/Select.svelte';
  import { ALGORITHM_NAMES, TIER_NAMES } from '../jobs/wording.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';

  interface Props {
    session: Session;
    compute: ComputeOptions;
    /** Whether a job is at work, which would spoil a measurement. */
    isBusy: boolean;
  }

  const FAMILY_NAMES: Record<GraphFamily, string> = {
    degree20: 'Degree 20',
    degree60: 'Degree 60',
    complete: 'Complete',
  };

  let { session, compute, isBusy }: Props = $props();
  let algorithm = $state('msa');
  let measurements = $state(0);
  const capacity = new Answer(
    () => measurements,
    () => session.request('devices.capacity', { compute, measure: measurements > 0 }),
  );
  const grid = $derived(capacity.value?.grids.find((grid) => grid.algorithm === algorithm));
</script>

<section aria-label="Solver capacity" aria-busy={capacity.isPending}>
  <header>
    <h3>Largest models for the solvers</h3>
    <Select aria-label="Algorithm" choices={ALGORITHM_NAMES} bind:value={algorithm} />
    <Button
      look="outlined"
      title={isBusy ? 'A running job would spoil the timing.' : 'Times each storage tier, for a few seconds.'}
      disabled={capacity.isPending || isBusy}
      onclick={() => measurements++}
    >
      {capacity.isPending && measurements > 0 ? 'Measuring…' : 'Measure Slowdown'}
    </Button>
  </header>
  {#if capacity.problem !== undefined}
    <Note tone="problem">{capacity.problem}</Note>
  {:else if capacity.value && grid}
    <table>
      <thead>
        <tr>
          <th>Precision</th>
          {#each GRAPH_FAMILIES as family (family)}<th>{FAMILY_NAMES[family]}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each PRECISIONS as precision (precision)}
          <tr>
            <th scope="row">{precision}</th>
            {#each grid.cells.filter((cell) => cell.precision === precision) as cell (cell.family)}
              <td>
                <b>{count(cell.variables, 'variable')}</b>
                <small title={figure(cell.couplers)}>
                  {compact(cell.couplers)} couplers · {bytes(cell.bytesPerInstance)} an instance
                </small>
                <small>
                  {TIER_NAMES[cell.tier]} · slowdown {cell.slowdown === null ? 'unknown' : `${cell.slowdown}×`}
                </small>
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <small>
      For {count(grid.reads, 'read')} in {count(capacity.value.instances, 'instance')}, which share
      {bytes(capacity.value.availableBytes)}. Fewer reads leave room for a larger model.
    </small>
  {:else}
    <small>Working out what fits…</small>
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: 8px;
    margin-top: 18px;
    padding-top: 14px;
    border-top: 1px solid var(--border);
  }
  header {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  h3 {
    flex: 1;
  }
  table {
    border-collapse: collapse;
  }
  tr {
    border-bottom: 1px solid var(--gridline);
  }
  th,
  td {
    padding: 7px 12px 7px 0;
    text-align: left;
    vertical-align: baseline;
  }
  b,
  tbody th {
    font-weight: 550;
  }
  small,
  thead th {
    color: var(--muted);
    font-size: 12px;
    font-weight: 400;
  }
  small {
    display: block;
  }
</style>
