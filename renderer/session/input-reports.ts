import type { Session } from './session.svelte.ts';

const EVERY_MS = 5000;

/** A server has no keyboard of its own, so the page tells it that someone is here. */
export function reportInput(session: Session): void {
  let reportedAt = -Infinity;
  const report = ({ timeStamp }: Event) => {
    if (timeStamp - reportedAt < EVERY_MS || session.connection !== 'online') return;
    reportedAt = timeStamp;
    // The status bar already tells of a lost connection.
    session.request('app.noteInput', {}).catch(() => {});
  };
  for (const type of ['keydown', 'pointerdown', 'pointermove', 'wheel']) {
    addEventListener(type, report, { capture: true, passive: true });
  }
}
