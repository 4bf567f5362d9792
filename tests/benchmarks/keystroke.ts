/**
 * What the user feels in the real window, on the million-row example. Each time runs from the input event's own
 * timestamp to the end of the first frame whose canvas holds the new values.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { AppWindow } from '../e2e/support/app-window.ts';

/** The fall in house prices, on which four million formulas depend. */
const INPUT = 'B3';
const WARM_UP = 3;
const SAMPLES = 40;
/** A person's pace, which lets reading ahead finish and the caches cool. */
const PAUSE_MS = 250;

interface Sample {
  readonly milliseconds: number;
  /** Every text on the canvas in that frame. */
  readonly texts: string[];
}

declare global {
  /** Times the next `event`, until a frame shows at least `changes` texts that the frame before it did not. */
  function timeRepaint(event: string, changes: number): void;
  var repaint: Promise<Sample>;
}

/** Runs in the page. It watches the canvas from outside, so the app needs no hook for it. */
function watchCanvas(): void {
  let frame: string[] = [];
  let drawing: string[] | undefined;
  let onFrame = () => {};

  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    if (!drawing) {
      queueMicrotask(() => {
        [frame, drawing] = [drawing!, undefined];
        onFrame();
      });
    }
    (drawing ??= []).push(text);
    fillText.call(this, text, ...place);
  };

  globalThis.timeRepaint = (event, changes) => {
    const before = new Set(frame);
    globalThis.repaint = new Promise((resolve) => {
      const start = ({ timeStamp }: Event) => {
        onFrame = () => {
          const texts = frame;
          if (texts.filter((text) => !before.has(text)).length < changes) return;
          onFrame = () => {};
          // A message posted from an animation frame arrives once that frame has been rendered.
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve({ milliseconds: performance.now() - timeStamp, texts });
          requestAnimationFrame(() => port2.postMessage(null));
        };
      };
      addEventListener(event, start, { capture: true, once: true });
    });
  };
}

/** `prepare` sets a sample up and returns the input to time. A sample counts only if it drew the final values. */
async function measure(
  window: AppWindow,
  event: string,
  prepare: (index: number) => Promise<() => Promise<void>>,
): Promise<number[]> {
  const times: number[] = [];
  for (let index = 0; index < WARM_UP + SAMPLES; index++) {
    const act = await prepare(index);
    await window.settled();
    // More than a screen's row numbers and the typed text could account for.
    const changes = (await window.page.getByRole('rowheader').count()) + 2;
    await window.page.evaluate(([event, changes]) => timeRepaint(event, changes), [event, changes] as const);
    await pause(PAUSE_MS);
    await act();
    const { milliseconds, texts } = await window.page.evaluate(() => repaint);

    await window.settled();
    const final = await window.page.getByRole('gridcell').allTextContents();
    const missing = final.filter((text) => text !== '' && !texts.includes(text));
    if (final.some((text) => text.startsWith('#'))) throw new Error('The example shows an error value.');
    if (missing.length > 0) throw new Error(`The timed frame lacked ${missing.slice(0, 3).join(', ')}.`);
    if (index >= WARM_UP) times.push(milliseconds);
  }
  return times.sort((a, b) => a - b);
}

function report(name: string, times: number[]): void {
  const at = (fraction: number) => times[Math.ceil(fraction * times.length) - 1]!.toFixed(1);
  console.log(`${name.padEnd(22)} median ${at(0.5)} ms, p95 ${at(0.95)} ms`);
}

await using cleanup = new AsyncDisposableStack();
const home = mkdtempSync(join(tmpdir(), 'warpsheet-'));
cleanup.defer(() => rmSync(home, { recursive: true, maxRetries: 5 }));
const window = cleanup.use(await AppWindow.launch(home, '--example', ...process.argv.slice(2)));
const { page } = window;
await page.evaluate(watchCanvas);

const keystrokes = await measure(window, 'keydown', async (index) => {
  await window.click(INPUT);
  await window.type((0.21 + index / 200).toFixed(3));
  return () => window.press('Enter');
});
const recalculation = await page.getByLabel('Last recalculation').innerText();
const backend = await page.getByRole('button', { name: /^[CG]PU/ }).innerText();

const bar = (await page.locator('[role=scrollbar][aria-orientation=vertical]').boundingBox())!;
const jumps = await measure(window, 'pointerdown', async (index) => {
  // Steps of the golden ratio land far from the thumb and never on rows that have been seen.
  await page.mouse.move(bar.x + bar.width / 2, bar.y + bar.height * (0.1 + 0.8 * ((index * 0.618034) % 1)));
  return async () => {
    await page.mouse.down();
    await page.mouse.up();
  };
});

console.log(`${cpus().length} × ${cpus()[0]?.model}; ${SAMPLES} samples each`);
console.log(`${recalculation} on the ${backend.slice(0, 3)}`.replace(/\s+/g, ' '));
report('keystroke to paint', keystrokes);
report('scroll jump to paint', jumps);
