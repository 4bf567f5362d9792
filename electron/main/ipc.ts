import { ipcMain, type BrowserWindow } from 'electron';
import { IPC_CHANNEL } from '../api/channel.ts';
import type { Application, Connection } from '../app/application.ts';
import { desktopOf } from './desktop.ts';
import { PAGE_ORIGIN } from './page.ts';

/** The only IPC entry. It checks who is speaking; `Application` checks what is said. */
export function attachIpc(window: BrowserWindow, application: Application): void {
  const page = window.webContents;

  // Each load of the page numbers its calls from one, so it must not hear the replies meant for the load before.
  const connect = (): Connection => {
    const own: Connection = application.connect({
      desktop: desktopOf(window),
      send: (json) => {
        if (own === connection && !page.isDestroyed()) page.send(IPC_CHANNEL, json);
      },
    });
    return own;
  };
  let connection = connect();
  page.on('did-navigate', () => {
    connection.close();
    connection = connect();
  });

  ipcMain.on(IPC_CHANNEL, ({ sender, senderFrame }, message: unknown) => {
    if (sender === page && senderFrame === page.mainFrame && senderFrame.origin === PAGE_ORIGIN) {
      connection.receive(message);
    }
  });
}
