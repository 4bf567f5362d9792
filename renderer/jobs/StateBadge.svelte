<script lang="ts">
  import type { JobState } from '../../electron/api/jobs.ts';
  import Badge from '../controls/Badge.svelte';
  import { inWords } from './wording.ts';

  const TONES = {
    queued: 'muted',
    running: 'accent',
    paused: 'warning',
    interrupted: 'warning',
    finished: 'good',
    cancelled: 'muted',
    failed: 'danger',
  } as const;

  let { state }: { state: JobState } = $props();
</script>

<Badge tone={TONES[state]}>{inWords(state)}</Badge>
