<script lang="ts">
  import type { CheckpointRef } from '../../electron/api/jobs.ts';
  import Note from '../controls/Note.svelte';
  import { figure } from '../controls/quantities.ts';
  import CodeDrawing from '../jobs/CodeDrawing.svelte';
  import { inWords } from '../jobs/wording.ts';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';

  let { session, checkpoint, dark }: { session: Session; checkpoint: CheckpointRef; dark: boolean } = $props();
  const inspection = new Answer(
    () => checkpoint,
    () => session.request('jobs.inspect', checkpoint),
  );
</script>

{#if inspection.problem !== undefined}
  <Note tone="problem">{inspection.problem}</Note>
{:else if inspection.value}
  {const { objective, heading, rows, count, verdict, drawing } = $derived(inspection.value)}
  {#if drawing}<CodeDrawing {drawing} maxHeight={260} {dark} />{/if}
  <div class="selectable" aria-busy={inspection.isPending}>
    <table class="figures" aria-label="Solution">
      <thead>
        <tr>
          {#each heading as name, column (name)}<th class={{ words: column === 0 }}>{inWords(name)}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, index (index)}
          <tr>
            {#each row as value, column (column)}<td class={{ words: column === 0 }}>{value}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  <p>
    {verdict ?? `Scored again from the stored problem, it comes to ${figure(objective)}.`}
    {#if rows.length < count}These are the first {figure(rows.length)} of {figure(count)}; an export has all.{/if}
  </p>
{:else}
  <p>Reading the solution…</p>
{/if}

<style>
  div {
    max-height: 220px;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: 8px;
  }
  [aria-busy='true'] {
    opacity: 0.4;
    transition: opacity 0.1s 0.15s;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
  td {
    white-space: normal;
    overflow-wrap: anywhere;
  }
  p {
    margin: -6px 0 0;
    color: var(--muted);
    font-size: 12px;
  }
</style>
