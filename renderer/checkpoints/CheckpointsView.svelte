<script lang="ts">
  import type { Shell } from '../shell/shell.svelte.ts';
  import JobsPane from './JobsPane.svelte';
  import WorkbookPane from './WorkbookPane.svelte';

  const TABS = [
    ['workbook', 'Workbook'],
    ['jobs', 'Jobs'],
  ] as const;

  let { shell }: { shell: Shell } = $props();
  const { history, session, jobs } = $derived(shell);
  const tab = $derived(history.tab ?? (jobs.selected || !session.workbook ? 'jobs' : 'workbook'));
</script>

{#snippet heading()}
  <div class="heading">
    <h1>Checkpoints</h1>
    <div role="group" aria-label="Checkpoints of">
      {#each TABS as [value, label] (value)}
        <button
          aria-pressed={tab === value}
          disabled={value === 'workbook' && !session.workbook}
          onclick={() => (history.tab = value)}
          {@attach (button: HTMLElement) => {
            // The pane around it has been replaced, so the focus would be lost.
            if (history.tab === value) button.focus();
          }}
        >
          {label}
        </button>
      {/each}
    </div>
  </div>
{/snippet}

{#if tab === 'workbook' && session.workbook}
  {#key session.workbook.file}<WorkbookPane {shell} workbook={session.workbook} {heading} />{/key}
{:else}
  <JobsPane {shell} {heading} />
{/if}

<style>
  .heading {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 12px;
    align-items: center;
    justify-content: space-between;
    padding: 20px 20px 12px;
  }
  [role='group'] {
    display: flex;
    gap: 2px;
    color: var(--muted);
  }
  button {
    height: 26px;
    padding: 0 10px;
    border-radius: 6px;
    font-weight: 520;
  }
  button:enabled:hover {
    background: var(--hover);
  }
  button[aria-pressed='true']:enabled {
    background: var(--accent-wash);
    color: var(--accent);
  }
</style>
