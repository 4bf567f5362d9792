import { describeDiagnostics, diagnose } from '../app/diagnostics.ts';
import { describeDevices } from '../devices/description.ts';
import { inventory } from '../devices/inventory.ts';
import { warpsheetHome } from '../platform/paths.ts';
import { report, type OutputOptions } from './output.ts';

export function devices(options: OutputOptions): void {
  const found = inventory();
  report(options, found, () => describeDevices(found));
}

export function diagnostics(options: OutputOptions): void {
  const found = diagnose(warpsheetHome(), inventory);
  report(options, found, () => describeDiagnostics(found));
}
