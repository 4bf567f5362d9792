<script lang="ts">
  import type { Job } from '../../electron/api/jobs.ts';
  import { figure, moment, timeSpan } from '../controls/quantities.ts';
  import type { JobBoard } from '../session/job-board.svelte.ts';
  import StateBadge from './StateBadge.svelte';

  let { board, jobs }: { board: JobBoard; jobs: readonly Job[] } = $props();
</script>

<ul aria-label="Jobs">
  {#each jobs as { id, title, state, best, seconds, createdAt } (id)}
    <li>
      <button aria-current={id === board.selected?.id} onclick={() => board.select(id)}>
        <b>{title || id}</b>
        <StateBadge {state} />
        <small>{createdAt > 0 ? `${moment(createdAt)} · ${timeSpan(seconds)}` : 'Unreadable'}</small>
        <span>{figure(best)}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr));
    gap: 2px 8px;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 2px 8px;
    width: 100%;
    padding: 8px 10px;
    border-radius: 8px;
    text-align: left;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='true'] {
    background: var(--accent-wash);
  }
  button > :global(:nth-child(even)) {
    justify-self: end;
  }
  b,
  small {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  b {
    font-weight: 560;
  }
  small {
    color: var(--muted);
    font-size: 12px;
  }
  span {
    padding-right: 8px;
    font-variant-numeric: tabular-nums;
  }
</style>
