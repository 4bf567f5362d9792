import { clamp, type Rect, type Size } from '../model/layout.ts';

/** How far off the canvas an edge is kept. A whole column is too tall for the canvas's single-precision arithmetic. */
const MARGIN = 16;

/** Draws in CSS pixels and snaps every edge to a device pixel, so lines are sharp at any scale. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly #size: Size;
  readonly #scale: number;

  constructor(context: CanvasRenderingContext2D, size: Size, scale: number) {
    this.context = context;
    this.#size = size;
    this.#scale = scale;
    context.setTransform(scale, 0, 0, scale, 0, 0);
  }

  /** The thinnest line that looks like one CSS pixel. */
  get hairline(): number {
    return Math.max(1, Math.floor(this.#scale)) / this.#scale;
  }

  snap(value: number): number {
    return Math.round(value * this.#scale) / this.#scale;
  }

  fill(rect: Rect, color: string): void {
    this.context.fillStyle = color;
    this.context.fillRect(...this.#snapped(rect));
  }

  /** Leaves the grid lines around `rect`. */
  fillInside(rect: Rect, color: string): void {
    const [x, y, width, height] = this.#snapped(rect);
    this.context.fillStyle = color;
    this.context.fillRect(x, y, width - this.hairline, height - this.hairline);
  }

  /** Covers the grid lines around `rect`. */
  fillAround(rect: Rect, color: string): void {
    const { hairline } = this;
    const [x, y, width, height] = this.#snapped(rect);
    this.context.fillStyle = color;
    this.context.fillRect(x - hairline, y - hairline, width + hairline, height + hairline);
  }

  /** A line along the inside of the right edge at `x`. */
  vertical(x: number, y: number, height: number, color: string): void {
    this.fill({ x: this.snap(x) - this.hairline, y, width: this.hairline, height }, color);
  }

  /** A line along the inside of the bottom edge at `y`. */
  horizontal(x: number, y: number, width: number, color: string): void {
    this.fill({ x, y: this.snap(y) - this.hairline, width, height: this.hairline }, color);
  }

  /** Covers the grid lines around `rect`, and grows inwards from them. */
  outline(rect: Rect, color: string, thickness: number, dashes: number[] = []): void {
    const { context, hairline } = this;
    const [x, y, width, height] = this.#snapped(rect);
    const line = Math.max(hairline, this.snap(thickness));
    context.strokeStyle = color;
    context.lineWidth = line;
    context.setLineDash(dashes);
    const inset = line / 2 - hairline;
    context.strokeRect(x + inset, y + inset, width + hairline - line, height + hairline - line);
  }

  clipped(rect: Rect, draw: () => void): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(...this.#snapped(rect));
    context.clip();
    draw();
    context.restore();
  }

  #snapped({ x, y, width, height }: Rect): [number, number, number, number] {
    const across = (value: number) => this.snap(clamp(value, -MARGIN, this.#size.width + MARGIN));
    const down = (value: number) => this.snap(clamp(value, -MARGIN, this.#size.height + MARGIN));
    return [across(x), down(y), across(x + width) - across(x), down(y + height) - down(y)];
  }
}
