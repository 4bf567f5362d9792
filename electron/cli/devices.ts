import { inventory } from '../devices/inventory.ts';
import { report, type OutputOptions } from './output.ts';

export function devices(options: OutputOptions): void {
  const found = inventory();
  const { cpu, gpus, driver, cpuReason, constrained } = found;
  report(options, found, () => [
    `CPU    ${cpu.name}, ${cpu.threads} threads, ${cpu.vectors}`,
    ...gpus.map(
      ({ index, name, memoryBytes, computeCapability }) =>
        `GPU ${index}  ${name}, ${(memoryBytes / 2 ** 30).toFixed(1)} GB, compute capability ${computeCapability}`,
    ),
    ...(driver ? [`Driver ${driver.version}, for CUDA ${driver.cuda}`] : []),
    ...(constrained ? ['The constrained profile is forced.'] : []),
    ...(cpuReason === null ? [] : [`Everything runs on the CPU. ${cpuReason}`]),
  ]);
}
