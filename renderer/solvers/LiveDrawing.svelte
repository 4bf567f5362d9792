<!-- The best code of a search on two axes, drawn again at each improvement. -->
<script lang="ts">
  import type { Job } from '../../electron/api/jobs.ts';
  import CodeDrawing from '../jobs/CodeDrawing.svelte';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Session } from '../session/session.svelte.ts';

  let { session, job, dark }: { session: Session; job: Job; dark: boolean } = $props();
  const inspection = new Answer(
    () => job.best,
    async () => (job.best === null ? undefined : session.request('jobs.inspect', { id: job.id })),
  );
</script>

<div class="card">
  <h3>Best code</h3>
  {#if inspection.value?.drawing}
    <CodeDrawing drawing={inspection.value.drawing} maxHeight={330} {dark} />
  {:else}
    <p>{inspection.problem ?? (inspection.value ? 'It has too many words to draw.' : 'Nothing has been found yet.')}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
    align-items: center;
    gap: 10px;
    padding-block: 12px;
  }
  p {
    color: var(--muted);
    text-align: center;
  }
</style>
