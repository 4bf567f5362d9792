// Electron with no preload script is a plain Chromium, which spares the tests a second browser to download.
import { BrowserWindow, Menu, app } from 'electron';

app.setPath('userData', process.env.BROWSER_PROFILE);
Menu.setApplicationMenu(null);
app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 820 }).loadURL(process.env.BROWSER_URL));
