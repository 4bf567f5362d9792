import type { ComputeOptions } from '../api/devices.ts';
import type { CapacityCell, CapacityGrid } from '../api/ising.ts';
import { capacity, type ProbeSettings } from '../ising/capacity.ts';
import { MAX_COUPLERS, MAX_VARIABLES } from '../ising/footprint.ts';
import { counted } from '../platform/file-faults.ts';
import { report, type OutputOptions } from './output.ts';

export type ProbeOptions = ComputeOptions & OutputOptions & ProbeSettings;

const COLUMNS: readonly [heading: string, width: number, text: (cell: CapacityCell) => string][] = [
  ['precision', -10, ({ precision }) => precision],
  ['graph', -9, ({ family }) => family.replace(/\d/, ' $&')],
  ['variables', 12, ({ variables }) => counted(variables)],
  ['couplers', 13, ({ couplers }) => counted(couplers)],
  ['bytes/instance', 16, ({ bytesPerInstance }) => counted(bytesPerInstance)],
  ['tier', 8, ({ tier }) => tier],
  ['slowdown', 10, ({ slowdown }) => (slowdown === null ? 'unknown' : `${slowdown}x`)],
];

/** A negative width aligns to the left. */
const padded = (text: string, width: number): string => (width < 0 ? text.padEnd(-width) : text.padStart(width));

const linesOf = ({ algorithm, reads, cells }: CapacityGrid): string[] => [
  '',
  `${algorithm}, ${counted(reads)} reads`,
  COLUMNS.map(([heading, width]) => padded(heading, width)).join(''),
  ...cells.map((cell) => COLUMNS.map(([, width, text]) => padded(text(cell), width)).join('')),
];

export function probe(options: ProbeOptions): void {
  const found = capacity(options, options);
  const { device, availableBytes, instances, cpuReason, grids } = found;
  report(options, found, () => [
    `${device}: ${instances} instances share ${(availableBytes / 2 ** 30).toFixed(1)} GiB.`,
    `No model may have more than ${counted(MAX_VARIABLES)} variables or ${counted(MAX_COUPLERS)} couplers.`,
    ...(cpuReason === null ? [] : [cpuReason]),
    ...grids.flatMap(linesOf),
  ]);
}
