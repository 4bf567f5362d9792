import type { Inventory } from '../api/devices.ts';

export const describeDevices = ({ cpu, gpus, driver, cpuReason, constrained }: Inventory): string[] => [
  `CPU    ${cpu.name}, ${cpu.threads} threads, ${cpu.vectors}`,
  ...gpus.map(
    ({ index, name, memoryBytes, computeCapability }) =>
      `GPU ${index}  ${name}, ${(memoryBytes / 2 ** 30).toFixed(1)} GB, compute capability ${computeCapability}`,
  ),
  ...(driver ? [`Driver ${driver.version}, for CUDA ${driver.cuda}`] : []),
  ...(constrained ? ['The constrained profile is forced.'] : []),
  ...(cpuReason === null ? [] : [`Everything runs on the CPU. ${cpuReason}`]),
];
