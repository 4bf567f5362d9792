<!-- Which constraints fail, and by how much. -->
<script lang="ts">
  import type { Answer } from '../../electron/api/optimize-job.ts';
  import { figure } from '../controls/quantities.ts';
  import type { SheetModel } from '../sheet/model/sheet-model.svelte.ts';
  import Linked from './Linked.svelte';
  import { brief } from './wording.ts';

  const MAX_SHOWN = 100;

  interface Props extends Pick<Answer, 'violations' | 'violationCount'> {
    grid: SheetModel;
    home?: string;
  }

  let { grid, home, violations, violationCount }: Props = $props();
</script>

<table class="figures selectable" aria-label="Constraints that fail">
  <thead>
    <tr><th class="words">Fails</th><th>Is</th><th>Limit</th><th>Off by</th></tr>
  </thead>
  <tbody>
    {#each violations.slice(0, MAX_SHOWN) as { constraint, left, right, by }, index (index)}
      <tr>
        <td class="words"><Linked {grid} {home} text={constraint} /></td>
        <td>{brief(left)}</td>
        <td>{brief(right)}</td>
        <td class="by">{by === null ? '–' : brief(by)}</td>
      </tr>
    {/each}
  </tbody>
  {#if violationCount > MAX_SHOWN}<caption>{figure(violationCount - MAX_SHOWN)} more fail.</caption>{/if}
</table>

<style>
  th,
  td {
    padding-inline: 4px;
  }
  td {
    border-top: 1px solid var(--border);
  }
  .by {
    color: var(--danger);
    font-weight: 600;
  }
  caption {
    color: var(--muted);
    caption-side: bottom;
  }
</style>
