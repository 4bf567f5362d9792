/** What to send along with the report of a problem. It names no workbook, and not the user. */
import { homedir, release, type } from 'node:os';
import manifest from '../../package.json' with { type: 'json' };
import type { Inventory } from '../api/devices.ts';
import { messageOf } from '../api/refusal.ts';
import { describeDevices } from '../devices/description.ts';
import { hostMemory } from '../devices/inventory.ts';
import { logFolder, recentErrors } from '../platform/log.ts';

const ERRORS_SHOWN = 20;

export const VERSION: string = manifest.version;

export interface Diagnostics {
  readonly versions: Readonly<Record<string, string>>;
  readonly system: string;
  readonly memoryBytes: number;
  /** Or why they could not be listed, which is when a report is needed most. */
  readonly devices: Inventory | { readonly failure: string };
  readonly logs: string;
  readonly errors: readonly string[];
}

const anonymous = (text: string): string => text.replaceAll(`${homedir()}/`, '~/');

function devicesOf(inventory: () => Inventory): Diagnostics['devices'] {
  try {
    return inventory();
  } catch (error) {
    return { failure: anonymous(messageOf(error).split('\n')[0]!) };
  }
}

export function diagnose(home: string, inventory: () => Inventory): Diagnostics {
  const { electron, chrome, node } = process.versions as Record<string, string | undefined> & { node: string };
  return {
    versions: {
      Warpsheet: VERSION,
      ...(electron && { Electron: electron }),
      ...(chrome && { Chromium: chrome }),
      Node: node,
    },
    system: `${type()} ${release()} ${process.arch}`,
    memoryBytes: hostMemory(),
    devices: devicesOf(inventory),
    logs: anonymous(logFolder(home)),
    errors: recentErrors(home, ERRORS_SHOWN),
  };
}

export const describeDiagnostics = ({
  versions,
  system,
  memoryBytes,
  devices,
  logs,
  errors,
}: Diagnostics): string[] => [
  Object.entries(versions)
    .map((entry) => entry.join(' '))
    .join(', '),
  `System ${system}, ${(memoryBytes / 2 ** 30).toFixed(1)} GB`,
  ...('failure' in devices ? [`The devices could not be listed: ${devices.failure}`] : describeDevices(devices)),
  `Logs   ${logs}`,
  '',
  errors.length > 0 ? 'Recent errors:' : 'No errors have been logged.',
  ...errors,
];
