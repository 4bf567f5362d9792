<script lang="ts">
  import type { MiningDetail, MiningState, Rate } from '../../electron/api/mining-desk.ts';
  import Empty from '../controls/Empty.svelte';
  import SplitView from '../controls/SplitView.svelte';
  import { Answer } from '../session/answer.svelte.ts';
  import type { Shell } from '../shell/shell.svelte.ts';
  import BudgetPlot from './BudgetPlot.svelte';
  import Funnel from './Funnel.svelte';
  import MinerCard from './MinerCard.svelte';
  import MinerTabs from './MinerTabs.svelte';
  import MiningForm from './MiningForm.svelte';
  import RatePlot from './RatePlot.svelte';
  import Readings from './Readings.svelte';
  import YieldTimeline from './YieldTimeline.svelte';

  const REFRESH_MS = 1000;
  const NO_DETAIL: MiningDetail = { now: 0, history: [], gpus: [], yields: [] };

  let { shell, mining }: { shell: Shell; mining: MiningState } = $props();
  const { session } = $derived(shell);
  const { dark } = $derived(shell.appearance);
  let chosenId = $state<string>();
  let chosenRate = $state<Rate>();
  let beat = $state(0);

  const miner = $derived(mining.miners.find(({ id }) => id === chosenId) ?? mining.miners[0]);
  const rate = $derived(chosenRate ?? (miner?.status.jobs && !miner.status.salts ? 'jobs' : 'salts'));
  const inventory = new Answer(
    () => session.connection,
    () => session.request('devices.inventory', {}),
  );
  const detail = new Answer(
    () => [beat, miner?.id],
    () => session.request('mining.detail', { id: miner?.id }),
  );
  const { now, history, gpus, yields } = $derived(detail.value ?? NO_DETAIL);

  $effect(() => {
    const beating = setInterval(() => beat++, REFRESH_MS);
    return () => clearInterval(beating);
  });
</script>

<SplitView label="Mining">
  {#snippet side()}
    <MiningForm
      {session}
      {mining}
      inventory={inventory.value}
      onstarted={() => (chosenId = mining.miners.find(({ isOwn }) => isOwn)?.id)}
    />
  {/snippet}
  {#if miner}
    {const { backend, device } = $derived(miner.status)}
    {#if mining.miners.length > 1}
      <MinerTabs miners={mining.miners} chosen={miner.id} onchoose={(id: string) => (chosenId = id)} />
    {/if}
    <MinerCard {session} {miner} {rate} onchoose={(chosen: Rate) => (chosenRate = chosen)} />
    <div class="pair">
      <RatePlot {history} {rate} {dark} />
      <BudgetPlot {history} {dark} />
      <Funnel status={miner.status} />
      <Readings
        readings={backend === 'cuda' ? gpus.find((gpu) => gpu.device === device) : undefined}
        status={miner.status}
        cpuReason={inventory.value?.cpuReason}
      />
    </div>
  {:else}
    <Empty icon="cube" title={mining.practice === 'starting' ? 'Starting practice…' : 'Nothing is being mined'}>
      Mining never starts by itself. Start practice to try it with no network, or have a coordinator start the miner,
      and it will show up here.
    </Empty>
  {/if}
  {#if miner !== undefined || yields.length > 0}<YieldTimeline {yields} {now} />{/if}
</SplitView>

<style>
  .pair {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
  }
  @container (width > 720px) {
    .pair {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
