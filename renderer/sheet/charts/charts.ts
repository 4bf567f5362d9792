/** Where charts stand on the grid, and the edits that put them there. */
import {
  CHART_SIDES,
  type Chart,
  type ChartCommand,
  type ChartLook,
  type ChartType,
} from '../../../electron/api/charts.ts';
import { cellCount, type Position } from '../../../electron/api/grid.ts';
import { clamp, type Layout, type Rect } from '../model/layout.ts';
import { areaAt } from '../model/selection.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';

export const CHART_NAMES: Readonly<Record<ChartType, string>> = {
  line: 'Line chart',
  scatter: 'Scatter chart',
  histogram: 'Histogram',
};

const NEW_SIZE = { width: 520, height: 312 };
const GAP = 24;

export function rectOf({ anchor, look: { frame } }: Chart, layout: Layout): Rect {
  const corner = layout.rect(areaAt(anchor));
  return { ...frame, x: corner.x + frame.x, y: corner.y + frame.y };
}

/** Its corner stays on the screen. */
export function placement(
  { x, y, width, height }: Rect,
  layout: Layout,
): { anchor: Position; frame: ChartLook['frame'] } {
  const { body } = layout;
  const corner = { x: clamp(x, body.x, body.x + body.width - GAP), y: clamp(y, body.y, body.y + body.height - GAP) };
  const anchor = layout.cellAt(corner);
  const cell = layout.rect(areaAt(anchor));
  const side = (pixels: number): number => Math.round(clamp(pixels, CHART_SIDES.least, CHART_SIDES.most));
  return {
    anchor,
    frame: {
      x: Math.round(corner.x - cell.x),
      y: Math.round(corner.y - cell.y),
      width: side(width),
      height: side(height),
    },
  };
}

export async function editChart({ cells, session }: SheetModel, command: ChartCommand): Promise<void> {
  await cells.edit(command).catch(session.notices.report);
}

/** Of the selection, and beside it where there is room. */
export function insertChart(model: SheetModel, type: ChartType): void {
  model.queue.run(() => {
    const { area, layout, sheet } = model.cursor;
    const { body } = layout;
    const data = layout.rect(cellCount(area) > 1 ? area : { ...area, right: Math.max(area.right, sheet.columns - 1) });
    const corner = {
      x: Math.min(data.x + data.width + GAP, body.x + body.width - NEW_SIZE.width - GAP),
      y: clamp(data.y, body.y + GAP, body.y + body.height - NEW_SIZE.height - GAP),
    };
    const others = (sheet.charts ?? []).map((chart) => rectOf(chart, layout));
    const covers = (other: Rect): boolean => Math.abs(other.x - corner.x) < GAP && Math.abs(other.y - corner.y) < GAP;
    while (others.some(covers)) corner.y += 2 * GAP;
    const { anchor, frame } = placement({ ...corner, ...NEW_SIZE }, layout);
    void editChart(model, {
      type: 'addChart',
      sheet: sheet.id,
      area,
      anchor,
      look: { type, title: '', bins: null, frame },
    });
  });
}

/** Moves the focus to the first chart on the screen, or from one to the next. */
export function focusNextChart(): void {
  const frames = [...document.querySelectorAll<HTMLElement>('[data-chart]')];
  const current = frames.findIndex((frame) => frame.contains(document.activeElement));
  frames[(current + 1) % frames.length]?.focus({ preventScroll: true });
}
