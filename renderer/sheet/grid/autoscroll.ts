import type { Cursor } from '../model/cursor.svelte.ts';
import { clamp, type Point } from '../model/layout.ts';
import type { Drag } from './gestures.ts';

/** Pixels a second, for a pointer `distance` outside the grid: gentle near the edge, and far faster further out. */
const speed = (distance: number) => Math.sign(distance) * (120 + 12 * Math.abs(distance) + 0.4 * distance ** 2);

/** Adds to a drag that the grid scrolls for as long as the pointer is held outside it. */
export function withAutoscroll(drag: Drag, cursor: Cursor): Required<Drag> {
  let pointer: Point | undefined;
  let lastTime: number | undefined;

  const tick = (time: number) => {
    const seconds = Math.min(0.05, (time - (lastTime ?? time)) / 1000);
    lastTime = time;
    frame = requestAnimationFrame(tick);
    if (!pointer) return;
    const { x, y, width, height } = cursor.layout.body;
    const outsideX = drag.scrolls.x ? pointer.x - clamp(pointer.x, x, x + width) : 0;
    const outsideY = drag.scrolls.y ? pointer.y - clamp(pointer.y, y, y + height) : 0;
    if (outsideX === 0 && outsideY === 0) return;
    cursor.scrollBy(speed(outsideX) * seconds, speed(outsideY) * seconds);
    drag.move(pointer);
  };
  let frame = requestAnimationFrame(tick);

  return {
    scrolls: drag.scrolls,
    move: (point) => drag.move((pointer = point)),
    end(withControl) {
      cancelAnimationFrame(frame);
      drag.end?.(withControl);
    },
  };
}
