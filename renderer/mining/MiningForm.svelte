<!-- The side bar: when to give way, how to mine for a coordinator, and practice. -->
<script lang="ts">
  import type { Inventory } from '../../electron/api/devices.ts';
  import type { MiningState } from '../../electron/api/mining-desk.ts';
  import type { MinerAlgorithm } from '../../electron/api/mining.ts';
  import Button from '../controls/Button.svelte';
  import Field from '../controls/Field.svelte';
  import { computeOf, deviceChoices } from '../devices/device-choices.ts';
  import type { Session } from '../session/session.svelte.ts';
  import Snippet from './Snippet.svelte';
  import { MINER_ALGORITHM_NAMES } from './wording.ts';
  import YieldFields from './YieldFields.svelte';

  interface Props {
    session: Session;
    mining: MiningState;
    inventory?: Inventory;
    onstarted: () => void;
  }

  let { session, mining, inventory, onstarted }: Props = $props();
  let algorithm = $state<MinerAlgorithm>('msa');
  let device = $state('auto');

  const practise = () =>
    session
      .request('mining.practise', { algorithm, compute: computeOf(device) })
      .then(onstarted, session.notices.report);
  const end = () => session.request('mining.endPractice', {}).catch(session.notices.report);
</script>

<div class="form-body">
  <h1>Mining</h1>
  <p>Solves problems for quip.network while nothing else needs the GPU. Sheet edits and solver jobs come first.</p>
  <h3>When to give way</h3>
  <YieldFields {session} settings={mining.settings} />
  <h3>Mine for a coordinator</h3>
  <p>
    Put this in the configuration of a coordinator that runs as you. Its miner gives way with the app closed too. With
    the app open, the lower ceiling holds.
  </p>
  <Snippet {session} {algorithm} ceiling={mining.settings.ceiling} />
  <p>
    This miner has never met a live coordinator, and later chain runtimes mine problems that it does not solve. It may
    earn nothing.
  </p>
</div>

<footer class="form-footer">
  <div class="fields">
    <Field label="Algorithm" choices={MINER_ALGORITHM_NAMES} bind:value={algorithm} />
    <Field
      label="Device"
      hint="Where practice mines. A coordinator chooses for itself."
      choices={deviceChoices(inventory)}
      bind:value={device}
    />
  </div>
  {#if mining.practice === 'off'}
    <Button look="primary" icon="play" title="Mines made-up problems, with no network" onclick={practise}>
      Start Practice
    </Button>
  {:else}
    <Button look="outlined" icon="stop" onclick={end}>
      {mining.practice === 'starting' ? 'Cancel' : 'Stop Practice'}
    </Button>
  {/if}
</footer>

<style>
  .form-body {
    gap: 8px;
  }
  h3 {
    margin-top: 4px;
    padding-top: 12px;
    border-top: 1px solid var(--border);
  }
  p {
    margin: 0;
    color: var(--muted);
    font-size: 12px;
  }
  .fields {
    grid-template-columns: minmax(0, 5fr) minmax(0, 4fr);
  }
</style>
