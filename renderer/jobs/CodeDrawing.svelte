<!-- A code on two axes: a dot for each word, on points that are shaded by how often they are covered. -->
<script lang="ts">
  import type { Drawing } from '../../electron/api/jobs.ts';
  import { count } from '../controls/quantities.ts';
  import { coverageOf } from './coverage.ts';

  /** By the number of words near a point. */
  const OPACITIES = [0.03, 0.2, 0.4, 0.6];
  const MAX_POINT_SIZE = 36;
  const MIN_SIDE = 24;
  /** Smaller points have no gaps between them. */
  const GAPS_FROM = 7;

  let { drawing, maxHeight, dark }: { drawing: Drawing; maxHeight: number; dark: boolean } = $props();
  let room = $state(0);

  const [rows = 1, columns = 1] = $derived(drawing.cell.axes);
  const coverage = $derived(coverageOf(drawing));
  const pointSize = $derived(Math.min(room / columns, maxHeight / rows, MAX_POINT_SIZE));
  const [height = 0, width = 0] = $derived(
    [rows, columns].map((size) => Math.max(MIN_SIDE, Math.floor(size * pointSize))),
  );

  /** Only multiple coverings have more words near a point than there are shades. */
  const skipped = $derived(drawing.cell.goal === 'covering' ? drawing.cell.multiplicity - 1 : 0);
  const shadeOf = (near: number) => Math.min(near - skipped, OPACITIES.length - 1);
  const shades = $derived([...new Set(coverage?.counts.map(shadeOf))].sort());

  function shadeName(shade: number): string {
    const near = shade + skipped;
    if (shade === OPACITIES.length - 1) return `${near} or more`;
    return ['Uncovered', 'Covered once', 'Twice'][near] ?? `${near} times`;
  }

  function shadePoints(pen: CanvasRenderingContext2D) {
    const { rows = 1, columns = 1, counts = [0] } = coverage ?? {};
    const gap = coverage && pointSize >= GAPS_FROM ? Math.round(devicePixelRatio) : 0;
    const x = (column: number) => Math.round((column * pen.canvas.width) / columns);
    const y = (row: number) => Math.round((row * pen.canvas.height) / rows);
    for (const [index, near] of counts.entries()) {
      const [row, column] = [Math.floor(index / columns), index % columns];
      pen.globalAlpha = OPACITIES[Math.max(0, shadeOf(near))]!;
      pen.fillRect(x(column), y(row), x(column + 1) - x(column) - gap, y(row + 1) - y(row) - gap);
    }
    return gap;
  }

  const paint = (_dark: boolean) => (canvas: HTMLCanvasElement) => {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = canvas.getContext('2d')!;
    pen.fillStyle = getComputedStyle(canvas).color;
    const gap = shadePoints(pen);
    const spacing = Math.sqrt((width * height) / drawing.words.length);
    const radius = Math.max(0.3 * pointSize, Math.min(2.5, spacing / 5)) * devicePixelRatio;
    pen.globalAlpha = 1;
    for (const word of drawing.words) {
      const [across, down] = [((word % columns) + 0.5) / columns, (Math.floor(word / columns) + 0.5) / rows];
      pen.beginPath();
      pen.arc(across * canvas.width - gap / 2, down * canvas.height - gap / 2, radius, 0, 2 * Math.PI);
      pen.fill();
    }
  };
</script>

<figure bind:clientWidth={room}>
  <div role="img" aria-label="{count(drawing.words.length, 'word')} on {rows} rows and {columns} columns">
    <canvas style:width="{width}px" style:height="{height}px" {@attach paint(dark)}></canvas>
  </div>
  <figcaption>
    <span><i class="word"></i>Word</span>
    {#each shades as shade (shade)}<span><i style:--opacity={OPACITIES[shade]}></i>{shadeName(shade)}</span>{/each}
  </figcaption>
</figure>

<style>
  figure {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: center;
    gap: 8px;
    margin: 0;
  }
  canvas {
    display: block;
    color: var(--accent);
  }
  figcaption,
  span {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  figcaption {
    flex-wrap: wrap;
    justify-content: center;
    gap: 2px 14px;
    color: var(--muted);
    font-size: 12px;
  }
  i {
    width: 10px;
    height: 10px;
    background: rgb(from var(--accent) r g b / var(--opacity, 1));
    box-shadow: inset 0 0 0 1px var(--accent-wash);
  }
  .word {
    border-radius: 50%;
    scale: 0.8;
  }
</style>
