<script lang="ts">
  import type { JobState } from '../../electron/api/jobs.ts';
  import { inWords } from './wording.ts';

  let { state }: { state: JobState } = $props();
</script>

<span class={state}>{inWords(state)}</span>

<style>
  span {
    flex: none;
    padding: 1px 8px;
    border-radius: 10px;
    background: color-mix(in srgb, currentColor 13%, transparent);
    color: var(--muted);
    font-size: 12px;
    font-weight: 550;
  }
  .running {
    color: var(--accent);
  }
  .finished {
    color: var(--good);
  }
  .paused,
  .interrupted {
    color: var(--warning);
  }
  .failed {
    color: var(--danger);
  }
</style>
