import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { ACTIONS, MENUS, type ActionId } from '../api/actions.ts';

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

export function installMenu(choose: (action: ActionId) => void): void {
  const item = (id: ActionId): Item => ({
    id,
    label: ACTIONS[id].label,
    accelerator: ACTIONS[id].shortcuts?.[0],
    // The page handles the keys itself, which keeps a shortcut in order with the typing around it.
    registerAccelerator: false,
    click: () => choose(id),
  });
  const template = Object.entries(MENUS).map(([label, groups]) => ({
    label: label === 'Format' ? 'F&ormat' : `&${label}`,
    submenu: [...groups.map((group) => group.map(item)), ...(WINDOW_ITEMS[label] ?? [])].flatMap(
      (group, index): Item[] => (index === 0 ? group : [{ type: 'separator' }, ...group]),
    ),
  }));
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
