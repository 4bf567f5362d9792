/** What belongs to this client rather than to the workbook. Losing it costs a scroll position, so failures are mute. */
import { Dexie, type Table } from 'dexie';
import type { Theme } from '../../electron/api/contract.ts';
import type { Position } from '../../electron/api/grid.ts';

const REMEMBERED_WORKBOOKS = 200;

/** Where the user is on one sheet. */
export interface Place {
  readonly selection: { readonly anchor: Position; readonly head: Position; readonly active: Position };
  readonly scroll: { readonly x: number; readonly y: number };
  /** 1 if absent. */
  readonly zoom?: number;
}

export interface ViewState {
  readonly sheet: string;
  /** By sheet id. */
  readonly places: Readonly<Record<string, Place>>;
}

const database = new Dexie('warpsheet') as Dexie & {
  views: Table<ViewState & { savedAt: number }, string>;
  settings: Table<Theme, 'theme'>;
};
database.version(1).stores({ views: ', savedAt', settings: '' });

function shrug(error: unknown): undefined {
  console.warn(error);
}

database.views.orderBy('savedAt').reverse().offset(REMEMBERED_WORKBOOKS).delete().catch(shrug);

export const loadView = (workbook: string): Promise<ViewState | undefined> => database.views.get(workbook).catch(shrug);

export function saveView(workbook: string, view: ViewState): void {
  database.views.put({ ...view, savedAt: Date.now() }, workbook).catch(shrug);
}

export const loadTheme = (): Promise<Theme | undefined> => database.settings.get('theme').catch(shrug);

export function saveTheme(theme: Theme): void {
  database.settings.put(theme, 'theme').catch(shrug);
}
