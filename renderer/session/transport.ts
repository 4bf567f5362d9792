import { MAX_MESSAGE_BYTES, type Call } from '../../electron/api/calls.ts';
import type { AppMessage, Bridge } from '../../electron/api/contract.ts';
import { Postponed, Refusal } from '../../electron/api/refusal.ts';
import { GUEST_PAGE, MAX_GUEST_MESSAGE_BYTES, REVOKED } from '../../electron/api/sharing.ts';

const RECONNECT_MS = 1000;

const { warpsheet: bridge } = window as { warpsheet?: Bridge };

/** False in a browser, which has no native menus or file dialogs. */
export const isDesktop = bridge !== undefined;

/** Where a dropped file lies, which a browser does not tell. */
export const pathOf = (file: File): string | undefined => bridge?.pathOf(file) || undefined;

/** Whether the page came through a link to somebody else's workbook. */
export const isGuest = location.pathname === GUEST_PAGE;

/** It lasts as long as the tab, and so does the guest's history on the host. */
function guestId(): string {
  const id = sessionStorage.getItem('guest') ?? crypto.randomUUID();
  sessionStorage.setItem('guest', id);
  return id;
}

export interface TransportListener {
  onMessage(message: AppMessage): void;
  onConnect(): void;
  /** After `isRevoked` there will be no other connection. */
  onDisconnect(isRevoked: boolean): void;
}

/** Connects through the preload bridge in the window, or a WebSocket in a browser. Returns the way to send. */
export function openTransport(listener: TransportListener): (call: Call) => void {
  if (!bridge) return openSocket(listener);
  bridge.listen((json) => listener.onMessage(JSON.parse(json) as AppMessage));
  queueMicrotask(() => listener.onConnect());
  return (call) => bridge.send(call);
}

function openSocket(listener: TransportListener): (call: Call) => void {
  const search = isGuest ? `${location.search}&guest=${guestId()}` : location.search;
  const maxBytes = isGuest ? MAX_GUEST_MESSAGE_BYTES : MAX_MESSAGE_BYTES;
  let socket: WebSocket;
  const connect = () => {
    socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/${search}`);
    socket.onopen = () => listener.onConnect();
    socket.onmessage = ({ data }: MessageEvent<string>) => listener.onMessage(JSON.parse(data) as AppMessage);
    socket.onclose = ({ code }) => {
      listener.onDisconnect(code === REVOKED);
      if (code !== REVOKED) setTimeout(connect, RECONNECT_MS);
    };
  };
  connect();

  return (call) => {
    if (socket.readyState !== WebSocket.OPEN) throw new Postponed('There is no connection to the server.');
    const bytes = new TextEncoder().encode(JSON.stringify(call));
    if (bytes.length > maxBytes) throw new Refusal('That is too much to send at once; open it as a file.');
    socket.send(bytes);
  };
}
