import { MENUS, type ActionId } from '../../electron/api/actions.ts';
import { isGuest } from '../session/transport.ts';

/** The host refuses these whatever the page does, so a guest is spared the sight of them. */
const FOR_THE_HOST: ReadonlySet<ActionId> = new Set([
  ...MENUS.File.flat().filter((id) => id !== 'share'),
  'optimize',
  'sendMatrix',
  'sendEdges',
  'showSheet',
  'showDevices',
  'showSolvers',
  'showCheckpoints',
  'showMining',
  'inspector',
  'switchPane',
  'diagnostics',
] as const);

export const isOffered = (id: ActionId): boolean => !isGuest || !FOR_THE_HOST.has(id);
