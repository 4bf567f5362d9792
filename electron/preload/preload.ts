import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { IPC_CHANNEL } from '../api/channel.ts';
import type { Bridge } from '../api/contract.ts';

const bridge: Bridge = {
  send: (call) => ipcRenderer.send(IPC_CHANNEL, call),
  listen: (receive) => void ipcRenderer.on(IPC_CHANNEL, (_event, json: string) => receive(json)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('warpsheet', bridge);
