import { contextBridge, ipcRenderer } from 'electron';
import { IPC_CHANNEL } from '../api/channel.ts';
import type { AppMessage, Bridge } from '../api/contract.ts';

const bridge: Bridge = {
  send: (call) => ipcRenderer.send(IPC_CHANNEL, call),
  listen: (receive) => void ipcRenderer.on(IPC_CHANNEL, (_event, message: AppMessage) => receive(message)),
};

contextBridge.exposeInMainWorld('warpsheet', bridge);
