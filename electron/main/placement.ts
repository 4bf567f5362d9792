/** Where the window was, and where that puts it on the screens that there are now. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { clamp } from '../api/numbers.ts';

export const SMALLEST = { width: 720, height: 420 };
const USUAL = { width: 1400, height: 840 };

const placement = z.object({ x: z.int32(), y: z.int32(), width: z.int32(), height: z.int32(), maximized: z.boolean() });
/** The bounds are those that it has when it is not maximised. */
export type Placement = z.infer<typeof placement>;
type Box = Omit<Placement, 'maximized'>;

const pathIn = (home: string): string => join(home, 'window.json');

export function readPlacement(home: string): Placement | undefined {
  try {
    return placement.parse(JSON.parse(readFileSync(pathIn(home), 'utf8')));
  } catch {
    return undefined;
  }
}

export function writePlacement(home: string, place: Placement): void {
  try {
    writeFileSync(pathIn(home), JSON.stringify(place));
  } catch (error) {
    console.error(error);
  }
}

const overlap = (a: Box, b: Box): number =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/** Wholly on the screen that shows most of it, or else in the middle of the primary one. */
export function fitPlacement(last: Placement | undefined, primary: Box, screens: readonly Box[]): Placement {
  const own =
    last && screens.filter((box) => overlap(box, last) > 0).sort((a, b) => overlap(b, last) - overlap(a, last))[0];
  const screen = own ?? primary;
  const width = clamp((last ?? USUAL).width, SMALLEST.width, screen.width);
  const height = clamp((last ?? USUAL).height, SMALLEST.height, screen.height);
  const [spareX, spareY] = [screen.width - width, screen.height - height];
  const { x, y } = own ? last : { x: screen.x + Math.floor(spareX / 2), y: screen.y + Math.floor(spareY / 2) };
  return {
    x: clamp(x, screen.x, screen.x + spareX),
    y: clamp(y, screen.y, screen.y + spareY),
    width,
    height,
    maximized: last?.maximized ?? false,
  };
}
