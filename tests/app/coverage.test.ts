import { expect, it } from 'vitest';
import { METRICS, cell as cellType } from '../../electron/api/covering.ts';
import { distanceOf } from '../../electron/covering/verifier/distances.ts';
import { digitsOf } from '../../electron/covering/verifier/points.ts';
import { coverageOf } from '../../renderer/jobs/coverage.ts';

it.each(METRICS)('shades a picture as %s is defined', (metric) => {
  const [axes, words] = [
    [7, 10],
    [0, 19, 34, 69],
  ];
  for (const radius of [0, 1, 2, 5]) {
    const near = (point: number) =>
      words.filter((word) => distanceOf(metric)(digitsOf(word, axes), digitsOf(point, axes), axes) <= radius).length;
    const { counts } = coverageOf({ cell: cellType.parse({ axes, radius, metric }), words })!;
    expect([...counts]).toEqual(Array.from({ length: 70 }, (_, point) => near(point)));
  }
});
