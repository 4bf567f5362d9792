import { BrowserWindow, nativeImage, nativeTheme, session, type NativeImage } from 'electron';
import { distPath } from '../platform/paths.ts';
import { PAGE_ORIGIN, servePage } from './page.ts';

const GRANTED_PERMISSIONS: ReadonlySet<string> = new Set(['clipboard-read', 'clipboard-sanitized-write']);

export const appIcon = (): NativeImage => nativeImage.createFromPath(distPath('renderer', 'assets', 'icon.png'));

/** The one window. Its page is sandboxed and can go nowhere else. */
export function createWindow(): BrowserWindow {
  const { defaultSession } = session;
  servePage(defaultSession);
  defaultSession.setPermissionRequestHandler((_page, permission, grant) => grant(GRANTED_PERMISSIONS.has(permission)));
  defaultSession.setPermissionCheckHandler((_page, permission) => GRANTED_PERMISSIONS.has(permission));
  // Otherwise Chromium downloads dictionaries.
  defaultSession.setSpellCheckerLanguages([]);

  const window = new BrowserWindow({
    title: 'Warpsheet',
    icon: appIcon(),
    width: 1400,
    height: 840,
    minWidth: 720,
    minHeight: 420,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191e' : '#f5f6f8',
    webPreferences: {
      preload: distPath('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });

  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-frame-navigate', (event) => event.preventDefault());
  // The page holds no workbook, so loading it again loses nothing. Doing so inside the event crashes Electron.
  page.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') setImmediate(() => page.reload());
  });
  void page.loadURL(`${PAGE_ORIGIN}/`);
  return window;
}
