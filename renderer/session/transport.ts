import { MAX_MESSAGE_BYTES, type Call } from '../../electron/api/calls.ts';
import type { AppMessage, Bridge } from '../../electron/api/contract.ts';
import { Refusal } from '../../electron/api/refusal.ts';

const RECONNECT_MS = 1000;

const { warpsheet: bridge } = window as { warpsheet?: Bridge };

/** False in a browser, which has no native menus or file dialogs. */
export const isDesktop = bridge !== undefined;

export interface TransportListener {
  onMessage(message: AppMessage): void;
  onConnect(): void;
  onDisconnect(): void;
}

/** Connects through the preload bridge in the window, or a WebSocket in a browser. Returns the way to send. */
export function openTransport(listener: TransportListener): (call: Call) => void {
  if (!bridge) return openSocket(listener);
  bridge.listen((json) => listener.onMessage(JSON.parse(json) as AppMessage));
  queueMicrotask(() => listener.onConnect());
  return (call) => bridge.send(call);
}

function openSocket(listener: TransportListener): (call: Call) => void {
  let socket: WebSocket;
  const connect = () => {
    socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/${location.search}`);
    socket.onopen = () => listener.onConnect();
    socket.onmessage = ({ data }: MessageEvent<string>) => listener.onMessage(JSON.parse(data) as AppMessage);
    socket.onclose = () => {
      listener.onDisconnect();
      setTimeout(connect, RECONNECT_MS);
    };
  };
  connect();

  return (call) => {
    if (socket.readyState !== WebSocket.OPEN) throw new Refusal('There is no connection to the server.');
    const bytes = new TextEncoder().encode(JSON.stringify(call));
    if (bytes.length > MAX_MESSAGE_BYTES) throw new Refusal('That is too much to send at once; open it as a file.');
    socket.send(bytes);
  };
}
