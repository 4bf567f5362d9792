/** Draws the cells of one pane: grid lines, fills, values and borders. */
import { PLAIN, type Style } from '../../../electron/api/formatting.ts';
import { cellArea, contains, type Area } from '../../../electron/api/grid.ts';
import type { ViewCell } from '../../../electron/api/workbook.ts';
import type { Pane, Rect } from '../model/layout.ts';
import { drawLabels, layOut, type Label, type Overflow } from './labels.ts';
import { paintBorders, type Edge } from './paint-borders.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import type { Scene } from './scene.ts';

/** How many columns beside the screen a text may start and still run into view. */
const OVERFLOW_REACH = 16;

/** What is to be drawn, gathered first so that each kind can go over the one before. */
class Sketch {
  readonly fills: { readonly box: Rect; readonly fill: string }[] = [];
  /** Where there is to be no grid line: inside a merged area, or under text that runs on. */
  readonly gaps: Rect[] = [];
  readonly labels: Label[] = [];
  readonly edges: Edge[] = [];

  readonly #scene: Scene;
  readonly #pane: Pane;
  readonly #merges: readonly Area[];
  readonly #drawn = new Set<Area>();
  /** The pane's columns, and some on either side. */
  readonly #columns: readonly number[];

  constructor(scene: Scene, pane: Pane) {
    const { lines } = scene.layout.columns;
    const { visible, shownRows, shownColumns } = pane;
    const [left, right] = [lines.step(visible.left, -OVERFLOW_REACH), lines.step(visible.right, OVERFLOW_REACH)];
    this.#scene = scene;
    this.#pane = pane;
    this.#columns = lines.between(left, right);
    this.#merges = scene.geometry.mergesIn({ ...visible, left, right });

    const first = this.#columns.indexOf(visible.left);
    const last = first + shownColumns.length - 1;
    for (const row of shownRows) {
      const merges = this.#merges.filter(({ top, bottom }) => top <= row && row <= bottom);
      for (let place = first; place <= last; place++) this.#addCell(row, place, merges);
      this.#addOutsider(row, first, -1, merges);
      this.#addOutsider(row, last, 1, merges);
    }
  }

  #addCell(row: number, place: number, merges: readonly Area[]): void {
    const column = this.#columns[place]!;
    const [cell, style] = [this.#scene.cellAt(row, column), this.#scene.styleAt(row, column)];
    const merge = merges.find(({ left, right }) => left <= column && column <= right);
    if (!cell && !merge && style === PLAIN) return;
    const own = this.#pane.rect(cellArea(row, column));
    const box = merge ? this.#pane.rect(merge) : own;
    if (style !== PLAIN) this.#addEdges(own, box, style);
    if (merge && this.#drawn.has(merge)) return;
    if (style.fill) this.fills.push({ box, fill: style.fill });
    if (merge) {
      this.#drawn.add(merge);
      this.gaps.push(box);
      if (cell) this.labels.push(layOut(cell, style, box));
    } else if (cell) {
      this.#addLabel(cell, style, place, merges);
    }
  }

  /** The nearest text beside the pane, which may run into it. */
  #addOutsider(row: number, edge: number, towards: 1 | -1, merges: readonly Area[]): void {
    if (!this.#isBlank(row, edge, merges)) return;
    let place = edge;
    while (this.#isBlank(row, place, merges)) place += towards;
    const column = this.#columns[place];
    const cell = column === undefined ? undefined : this.#scene.cellAt(row, column);
    if (cell?.kind === 'text' && !merges.some((merge) => contains(merge, cellArea(row, cell.column))))
      this.#addLabel(cell, this.#scene.styleAt(row, cell.column), place, merges);
  }

  #isBlank(row: number, place: number, merges: readonly Area[]): boolean {
    const column = this.#columns[place];
    if (column === undefined || this.#scene.cellAt(row, column)) return false;
    return !merges.some(({ left, right }) => left <= column && column <= right);
  }

  #addLabel(cell: ViewCell, style: Style, place: number, merges: readonly Area[]): void {
    const { row } = cell;
    const over = (first: number, last: number) =>
      this.#pane.rect({ top: row, left: this.#columns[first]!, bottom: row, right: this.#columns[last]! });
    const isCentredAcross = (at: number) =>
      this.#scene.styleAt(row, this.#columns[at]!).horizontal === 'centerContinuous';
    let [first, last] = [place, place];
    if (style.horizontal === 'centerContinuous')
      while (this.#isBlank(row, last + 1, merges) && isCentredAcross(last + 1)) last++;

    const overflow: Overflow = (towards, x) => {
      const edge = () => (towards < 0 ? over(first, last).x : this.#pane.x(this.#columns[last]! + 1));
      while (edge() * towards <= x * towards && this.#isBlank(row, towards < 0 ? first - 1 : last + 1, merges)) {
        if (towards < 0) first--;
        else last++;
      }
      return edge();
    };
    this.labels.push(layOut(cell, style, over(first, last), overflow));
    if (first < last) this.gaps.push(over(first, last));
  }

  /** Those inside a merged area are left out. */
  #addEdges(
    { x, y, width, height }: Rect,
    box: Rect,
    { borderTop, borderRight, borderBottom, borderLeft }: Style,
  ): void {
    const [right, bottom] = [x + width, y + height];
    if (borderTop && y === box.y) this.edges.push({ x, y, width, height: 0, border: borderTop });
    if (borderLeft && x === box.x) this.edges.push({ x, y, width: 0, height, border: borderLeft });
    if (borderBottom && bottom === box.y + box.height)
      this.edges.push({ x, y: bottom, width, height: 0, border: borderBottom });
    if (borderRight && right === box.x + box.width)
      this.edges.push({ x: right, y, width: 0, height, border: borderRight });
  }
}

function paintGridlines(pen: Pen, pane: Pane, gaps: readonly Rect[], palette: Palette): void {
  const { body } = pane;
  for (const row of pane.shownRows) pen.horizontal(body.x, pane.y(row + 1), body.width, palette.gridline);
  for (const column of pane.shownColumns) pen.vertical(pane.x(column + 1), body.y, body.height, palette.gridline);
  for (const gap of gaps) pen.fillInside(gap, palette.surface);
}

/** Marks a value that was saved from another workbook. */
function paintCorner(pen: Pen, { x, y }: Rect, color: string): void {
  pen.context.fillStyle = color;
  pen.context.fill(new Path2D(`M${pen.snap(x)} ${pen.snap(y)}h7l-7 7z`));
}

function paintPending(pen: Pen, scene: Scene, pane: Pane, palette: Palette): void {
  const labels = scene.pending.flatMap(({ row, column, text }) => {
    const [box, style] = [pane.rect(scene.geometry.around({ row, column })), scene.styleAt(row, column)];
    if (box.width * box.height === 0) return [];
    pen.fillInside(box, style.fill ? palette.shade(style.fill) : palette.surface);
    return layOut({ row, column, text, kind: /^-?[\d.]+%?$/.test(text) ? 'number' : 'text' }, style, box);
  });
  drawLabels(pen, labels, () => palette.muted);
}

export function paintCells(pen: Pen, scene: Scene, pane: Pane, palette: Palette): void {
  const { fills, gaps, labels, edges } = new Sketch(scene, pane);
  if (scene.gridlines) paintGridlines(pen, pane, gaps, palette);
  for (const painter of scene.backgrounds) painter(pen, pane, palette);
  for (const { box, fill } of fills) pen.fillAround(box, palette.shade(fill));
  drawLabels(pen, labels, ({ cell, style }) => {
    if (cell.color) return palette.adapt(cell.color);
    return cell.kind === 'error' && !style.color ? palette.danger : palette.ink(style.color, style.fill);
  });
  for (const { cell, box } of labels) if (cell.external) paintCorner(pen, box, palette.accent);
  paintPending(pen, scene, pane, palette);
  paintBorders(pen, edges, palette);
}
