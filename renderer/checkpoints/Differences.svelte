<!-- How two states of the workbook differ, a page at a time. -->
<script lang="ts">
  import { NOW, labelOf, type WorkbookCheckpoint } from '../../electron/api/checkpoints.ts';
  import Badge from '../controls/Badge.svelte';
  import Button from '../controls/Button.svelte';
  import Note from '../controls/Note.svelte';
  import { count, figure } from '../controls/quantities.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';

  const PAGE = 100;
  const CHANGES = {
    added: { label: 'Added', tone: 'good' },
    removed: { label: 'Removed', tone: 'danger' },
    changed: { label: 'Changed', tone: 'accent' },
  } as const;

  /** Without `to`, it is the workbook now. */
  let { session, from, to }: { session: Session; from: WorkbookCheckpoint; to?: WorkbookCheckpoint } = $props();
  let wanted = $state(1);

  const answer = new Answer(
    () => [wanted, to ? 0 : session.workbook?.revision],
    async () => {
      const pair = { from: from.id, to: to?.id ?? NOW };
      const { total } = await session.request('checkpoints.diff', { ...pair, offset: 0, limit: 0 });
      const pages = Math.max(Math.ceil(total / PAGE), 1);
      const page = Math.min(wanted, pages);
      const shown = await session.request('checkpoints.diff', { ...pair, offset: (page - 1) * PAGE, limit: PAGE });
      return { ...shown, page, pages };
    },
  );

  function turnTo(page: number) {
    if (Number.isInteger(page)) wanted = Math.min(Math.max(page, 1), answer.value?.pages ?? 1);
  }
</script>

{#if answer.problem}
  <Note tone="problem">{answer.problem}</Note>
{:else if answer.value?.total === 0}
  <Note tone="good">The two are the same.</Note>
{:else if answer.value}
  {const { total, cells, differences, page, pages } = $derived(answer.value)}
  <div class="card" aria-busy={answer.isPending}>
    <header>
      <span role="status">
        <b>{count(total, 'difference')}</b>{cells < total && cells > 0 ? `, ${figure(cells)} in cells` : ''}
      </span>
      {#if pages > 1}
        <Button icon="chevronUp" aria-label="Previous page" disabled={page === 1} onclick={() => turnTo(page - 1)} />
        <input
          class="box"
          aria-label="Page"
          inputmode="numeric"
          value={page}
          onchange={({ currentTarget }) => turnTo(Number(currentTarget.value))}
        />
        of {figure(pages)}
        <Button icon="chevronDown" aria-label="Next page" disabled={page === pages} onclick={() => turnTo(page + 1)} />
      {/if}
    </header>
    <table class="figures selectable" aria-label="Differences">
      <thead>
        <tr>
          <th class="words change">Change</th>
          <th class="words">Where</th>
          <th class="words">{labelOf(from)}</th>
          <th class="words">{to ? labelOf(to) : 'Now'}</th>
        </tr>
      </thead>
      <tbody>
        {#each differences as { kind, change, sheet, place, before, after }, index (index)}
          <tr>
            <td class="words"><Badge tone={CHANGES[change].tone}>{CHANGES[change].label}</Badge></td>
            <td class="words">
              {#if sheet !== null && kind !== 'sheet'}<small>{sheet}</small>{/if}
              {place}
            </td>
            <td class="words" title={before}>{before}</td>
            <td class="words" title={after}>{after}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}

<style>
  .card {
    padding: 8px;
  }
  header {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 28px;
    padding-left: 8px;
    color: var(--muted);
    white-space: nowrap;
  }
  header span {
    flex: 1;
  }
  b {
    color: var(--text);
    font-weight: 600;
  }
  input {
    width: 72px;
    text-align: right;
  }
  table {
    table-layout: fixed;
  }
  .change {
    width: 96px;
  }
  th,
  td {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  small {
    color: var(--muted);
    font-size: inherit;
  }
</style>
