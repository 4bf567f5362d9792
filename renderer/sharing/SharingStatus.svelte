<script lang="ts">
  import type { SharingState } from '../../electron/api/sharing.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import StatusItem from '../shell/StatusItem.svelte';
  import { STATUSES } from './wording.ts';

  let { shell }: { shell: Shell } = $props();
  const { sharing } = $derived(shell.session);

  function describe(state: SharingState) {
    if (state.role === 'private')
      return state.problem === null ? null : ({ label: 'Not shared', tone: 'danger' } as const);
    if (state.role === 'host') return { label: 'Shared', tone: 'good' } as const;
    const { label, tone } = STATUSES[state.role === 'guest' ? 'online' : state.status];
    return { label: state.access === 'read' ? `${label}, view only` : label, tone };
  }
  const status = $derived(sharing && describe(sharing));
</script>

{#if sharing && status}
  <StatusItem
    icon="people"
    tone={status.tone}
    title={('problem' in sharing && sharing.problem) || 'Show sharing'}
    onclick={() => shell.actions.run('share')}
  >
    <span role="status" aria-label="Sharing">{status.label}</span>
  </StatusItem>
{/if}
