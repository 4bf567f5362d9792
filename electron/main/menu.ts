import { dirname } from 'node:path';
import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { ACTIONS, MENUS, type ActionId } from '../api/actions.ts';
import type { RecentWorkbook } from '../api/contract.ts';

/** What a browser provides by itself, and the window has to add. */
const WINDOW_ITEMS: Readonly<Record<string, Item[][]>> = {
  File: [[{ role: 'quit' }]],
  View: [
    [
      // As in Excel, Ctrl+Minus deletes lines, and Ctrl+Alt+Minus zooms the sheet.
      { role: 'zoomIn', label: 'Larger Interface', accelerator: 'Ctrl+Alt+Shift+=' },
      { role: 'zoomOut', label: 'Smaller Interface', accelerator: 'Ctrl+Alt+Shift+-' },
      { role: 'resetZoom', label: 'Normal Interface Size', accelerator: 'Ctrl+Alt+Shift+0' },
    ],
    [{ role: 'togglefullscreen' }],
  ],
};

/** Drafts are not counted against this elsewhere, and there may be many. */
const MAX_RECENT = 12;

export interface MenuHost {
  readonly recent: readonly RecentWorkbook[];
  choose(action: ActionId): void;
  open(path: string): void;
}

export function installMenu(host: MenuHost): void {
  const action = (id: ActionId): Item => ({
    id,
    label: ACTIONS[id].label,
    accelerator: ACTIONS[id].shortcuts?.[0],
    // The page handles the keys itself, which keeps a shortcut in order with the typing around it.
    registerAccelerator: false,
    click: () => host.choose(id),
  });
  const recent = host.recent.slice(0, MAX_RECENT).map(({ path, title, draft }): Item => ({
    // A single ampersand would mark the next letter as a key.
    label: `${title} – ${draft ? 'Draft' : dirname(path)}`.replaceAll('&', '&&'),
    click: () => host.open(path),
  }));
  const item = (id: ActionId): Item =>
    id === 'openRecent'
      ? { id: 'recent', label: 'Open Recent', submenu: [...recent, { type: 'separator' }, action(id)] }
      : action(id);
  const template = Object.entries(MENUS).map(([label, groups]) => ({
    label: label === 'Format' ? 'F&ormat' : `&${label}`,
    submenu: [...groups.map((group) => group.map(item)), ...(WINDOW_ITEMS[label] ?? [])].flatMap(
      (group, index): Item[] => (index === 0 ? group : [{ type: 'separator' }, ...group]),
    ),
  }));
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
