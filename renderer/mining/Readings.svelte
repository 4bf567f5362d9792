<!-- What the driver says of the device that a miner is on. -->
<script lang="ts">
  import type { MinerStatus } from '../../electron/api/mining.ts';
  import { ATTRIBUTION_NOTES, type Attribution, type GpuReadings } from '../../electron/api/yielding.ts';
  import FactList from '../controls/FactList.svelte';
  import { bytes, figure } from '../controls/quantities.ts';
  import Panel from './Panel.svelte';

  const METHODS: Record<Attribution, string> = {
    process: 'By program',
    device: 'Whole GPU',
    unavailable: 'unavailable',
  };

  let { status, readings, cpuReason }: { status: MinerStatus; readings?: GpuReadings; cpuReason?: string | null } =
    $props();
  const isOnGpu = $derived(status.backend === 'cuda');
  const attribution = $derived(readings?.attribution ?? 'unavailable');

  const measured = (value: number | null | undefined, unit: string) =>
    typeof value === 'number' ? `${figure(Math.round(value))}${unit}` : 'unavailable';

  const facts = $derived({
    Power: measured(readings?.watts, ' W'),
    Clock: measured(readings?.megahertz, ' MHz'),
    Temperature: measured(readings?.celsius, ' °C'),
    ...(isOnGpu && {
      'Other programs’ load': measured(readings?.otherLoad, '%'),
      'Memory free': readings?.memory ? bytes(readings.memory.freeBytes) : 'unavailable',
      Attribution: METHODS[attribution],
    }),
  });
  const note = $derived(
    isOnGpu
      ? ATTRIBUTION_NOTES[attribution]
      : `This miner is on the CPU, where the ceiling and the limits on memory and temperature do not apply. ${cpuReason ?? ''}`,
  );
</script>

<Panel title={status.deviceName} {note}><FactList {facts} /></Panel>
