<script lang="ts">
  import { ACTIVITIES, activityOf, type ListedMiner } from '../../electron/api/mining-desk.ts';
  import Badge from '../controls/Badge.svelte';

  const TONES = {
    mining: 'accent',
    waiting: 'muted',
    yielding: 'warning',
    paused: 'warning',
    parked: 'muted',
  } as const;

  let { miner }: { miner: ListedMiner } = $props();
  const activity = $derived(activityOf(miner));
</script>

<Badge tone={TONES[activity]}>{ACTIVITIES[activity]}</Badge>
