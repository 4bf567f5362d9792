import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { backendChoice, type ComputeOptions } from '../api/devices.ts';
import { Refusal } from '../api/refusal.ts';
import { isLink } from '../api/sharing.ts';
import type { WorkbookOrigin } from '../api/workbook.ts';

export interface Launch {
  readonly origin?: WorkbookOrigin;
  readonly compute: ComputeOptions;
}

/** A file manager may hand over a URI. */
function pathOf(name: string): string {
  if (!/^file:\//i.test(name)) return resolve(name);
  try {
    return fileURLToPath(name);
  } catch {
    throw new Refusal(`${name} does not name a file on this computer.`);
  }
}

/** Reads `[FILE | LINK] [--example] [--backend B] [--device N]` from among Chromium's own switches. */
export function parseLaunch(argv: readonly string[], appPath: string): Launch {
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    strict: false,
    options: {
      example: { type: 'boolean' },
      backend: { type: 'string', default: 'auto' },
      device: { type: 'string', default: '0' },
    },
  });
  const backend = backendChoice.safeParse(values.backend).data;
  if (!backend) throw new Refusal('--backend must be auto, cpu or cuda.');
  if (!/^\d+$/.test(String(values.device))) throw new Refusal('--device must be the number of a GPU.');
  const compute = { backend, device: Number(values.device) };

  const link = positionals.find(isLink);
  if (link) return { origin: { kind: 'link', link }, compute };
  // Run from source, Electron is given the app's folder or script as an argument too.
  const path = positionals.map(pathOf).find((path) => path !== appPath && !path.endsWith('.js'));
  if (path) return { origin: { kind: 'file', path }, compute };
  return values.example ? { origin: { kind: 'example' }, compute } : { compute };
}
