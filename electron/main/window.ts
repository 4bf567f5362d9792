import { isDeepStrictEqual } from 'node:util';
import { BrowserWindow, nativeImage, nativeTheme, screen, session, type NativeImage } from 'electron';
import { log } from '../platform/log.ts';
import { distPath } from '../platform/paths.ts';
import { PAGE_ORIGIN, servePage } from './page.ts';
import { SMALLEST, fitPlacement, readPlacement, writePlacement } from './placement.ts';

const GRANTED_PERMISSIONS: ReadonlySet<string> = new Set(['clipboard-read', 'clipboard-sanitized-write']);

const PLACEMENT_SETTLES_MS = 500;

export const appIcon = (): NativeImage => nativeImage.createFromPath(distPath('renderer', 'assets', 'icon.png'));

/** Notes each move as well as the close, which a crash would skip. */
function rememberPlacement(window: BrowserWindow, home: string): void {
  let normal = window.getNormalBounds();
  const write = () => {
    if (window.isDestroyed() || window.isMinimized() || window.isFullScreen()) return;
    const maximized = window.isMaximized();
    // Once a maximised window has been minimised, Electron gives its full size as the normal one.
    if (!maximized || !isDeepStrictEqual(window.getNormalBounds(), window.getBounds()))
      normal = window.getNormalBounds();
    writePlacement(home, { ...normal, maximized });
  };
  const settling = setTimeout(write, PLACEMENT_SETTLES_MS);
  window.on('move', () => settling.refresh());
  window.on('resize', () => settling.refresh());
  window.on('close', write);
}

/** The one window. Its page is sandboxed and can go nowhere else. */
export function createWindow(home: string): BrowserWindow {
  const { defaultSession } = session;
  servePage(defaultSession);
  defaultSession.setPermissionRequestHandler((_page, permission, grant) => grant(GRANTED_PERMISSIONS.has(permission)));
  defaultSession.setPermissionCheckHandler((_page, permission) => GRANTED_PERMISSIONS.has(permission));
  // Otherwise Chromium downloads dictionaries.
  defaultSession.setSpellCheckerLanguages([]);

  const screens = screen.getAllDisplays().map(({ workArea }) => workArea);
  const { maximized, ...bounds } = fitPlacement(readPlacement(home), screen.getPrimaryDisplay().workArea, screens);
  const window = new BrowserWindow({
    title: 'Warpsheet',
    icon: appIcon(),
    ...bounds,
    minWidth: SMALLEST.width,
    minHeight: SMALLEST.height,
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
  rememberPlacement(window, home);
  if (maximized) window.maximize();

  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-frame-navigate', (event) => event.preventDefault());
  // The page holds no workbook, so loading it again loses nothing. Doing so inside the event crashes Electron.
  page.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') log('error', `The process of the page has gone: ${reason}.`);
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed') setImmediate(() => page.reload());
  });
  void page.loadURL(`${PAGE_ORIGIN}/`);
  return window;
}
