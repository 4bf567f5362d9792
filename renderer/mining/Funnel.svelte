<!-- How many salts each short look lets through. -->
<script lang="ts">
  import type { MinerStatus } from '../../electron/api/mining.ts';
  import Meter from '../controls/Meter.svelte';
  import { count, figure } from '../controls/quantities.ts';
  import Panel from './Panel.svelte';
  import { percent } from './wording.ts';

  let { status }: { status: MinerStatus } = $props();
  const stages = $derived(status.driver.funnel);

  const total = (name: 'audited' | 'auditHits') => stages.reduce((sum, stage) => sum + stage[name], 0);
  const note = $derived.by(() => {
    if (stages.length === 0 && status.jobs === 0) return 'No salt has been looked at yet.';
    if (stages.length === 0) return 'Direct mode: nothing is screened out, and every problem is solved in full.';
    const audits = `Audits of ${count(total('audited'), 'dropped salt')} found ${count(total('auditHits'), 'hit')}.`;
    return `Salts that pass every look are solved in full. ${total('audited') > 0 ? audits : ''}`;
  });
</script>

<Panel title="Screening funnel" {note}>
  {#if stages.length > 0}
    <table class="figures">
      <thead>
        <tr><th class="words">Look</th><th>Salts seen</th><th>Kept</th><th colspan="2">Share kept</th></tr>
      </thead>
      <tbody>
        {#each stages as { reads, sweeps, seen, kept }, index (index)}
          <tr>
            <td class="words">{count(reads, 'read')} × {count(sweeps, 'sweep')}</td>
            <td>{figure(seen)}</td>
            <td>{figure(kept)}</td>
            <td class="meter"><Meter fraction={seen && kept / seen} /></td>
            <td>{seen > 0 ? percent(kept / seen) : '–'}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</Panel>

<style>
  th,
  td {
    padding: 2px 0 2px 10px;
  }
  .words {
    padding-left: 0;
  }
  .meter {
    width: 60px;
  }
</style>
