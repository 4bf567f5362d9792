<script lang="ts">
  import type { Gpu, Inventory } from '../../electron/api/devices.ts';
  import { messageOf } from '../../electron/api/refusal.ts';
  import Icon from '../controls/Icon.svelte';
  import { bytes } from '../controls/quantities.ts';
  import type { Session } from '../session/session.svelte.ts';
  import CapacityGrid from './CapacityGrid.svelte';
  import DeviceCard from './DeviceCard.svelte';

  let { session, isBusy }: { session: Session; isBusy: boolean } = $props();
  const backend = $derived(session.workbook?.recalculation.backend);

  const gpuFacts = (gpu: Gpu, { driver }: Inventory) => ({
    Memory: bytes(gpu.memoryBytes),
    'Compute capability': gpu.computeCapability,
    Driver: driver ? `${driver.version} (CUDA ${driver.cuda})` : 'Unknown',
    Multiprocessors: String(gpu.multiprocessors),
    'Shared memory': bytes(gpu.sharedMemoryBytes),
    'Display watchdog': gpu.watchdog ? 'On' : 'Off',
  });
</script>

{#snippet note(title: string, text: string)}
  <div class="note" role="note">
    <Icon name="info" />
    <p><strong>{title}</strong>{text}</p>
  </div>
{/snippet}

<section class="view selectable" aria-label="Devices">
  <div class="column">
    <header>
      <h1>Devices</h1>
      <p>Large recalculations run on the GPU, and small or serial ones on the CPU. Both give the same results.</p>
    </header>
    {#await session.request('devices.inventory', {})}
      <p>Looking for devices…</p>
    {:then inventory}
      {const reason = $derived(inventory.cpuReason ?? session.workbook?.cpuReason)}
      {#if reason}{@render note('Calculating on the CPU', reason)}{/if}
      {#if inventory.constrained}
        {@render note('Constrained profile', 'Every GPU is held to the limits of a small consumer card.')}
      {/if}
      {#each inventory.gpus as gpu (gpu.index)}
        <DeviceCard
          icon="bolt"
          kind="GPU {gpu.index}"
          name={gpu.name}
          inUse={backend === 'cuda' && inventory.gpus.length === 1}
          facts={gpuFacts(gpu, inventory)}
        >
          <CapacityGrid {session} {isBusy} compute={{ backend: 'cuda', device: gpu.index }} />
        </DeviceCard>
      {/each}
      <DeviceCard
        icon="chip"
        kind="CPU"
        name={inventory.cpu.name}
        inUse={backend === 'cpu'}
        facts={{ Threads: String(inventory.cpu.threads), 'Vector instructions': inventory.cpu.vectors }}
      >
        <CapacityGrid {session} {isBusy} compute={{ backend: 'cpu', device: 0 }} />
      </DeviceCard>
    {:catch error}
      {@render note('The devices could not be listed', messageOf(error))}
    {/await}
  </div>
</section>

<style>
  section {
    overflow-y: auto;
  }
  .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    max-width: 880px;
    margin: 0 auto;
    padding: 40px 24px;
  }
  header {
    margin-bottom: 8px;
  }
  h1 {
    margin: 0 0 4px;
    font-size: 22px;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  p {
    margin: 0;
    color: var(--muted);
  }
  .note {
    display: flex;
    gap: 10px;
    padding: 14px 20px;
    border-radius: 12px;
    background: var(--accent-wash);
    color: var(--accent);
  }
  .note :global(svg) {
    margin-top: 1px;
  }
  .note p {
    color: var(--text);
  }
  strong {
    display: block;
    font-weight: 600;
  }
</style>
