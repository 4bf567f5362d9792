/** The ranges of the model on show, and what an answer would change. */
import { cellArea, overlaps } from '../../electron/api/grid.ts';
import { ANSWER_PREVIEW } from '../../electron/api/optimize-sheet.ts';
import type { ModelField } from '../../electron/api/optimize.ts';
import type { Layer } from '../sheet/grid/layers.ts';

const COLORS = { objective: 3, decision: 0, constraints: [4, 2, 1] };

/** One of the colours of references. The two sides of a constraint share theirs. */
export function colorOf(field: ModelField): number {
  const [part, entry] = field.split(' ');
  if (part === 'objective' || part === 'decision') return COLORS[part];
  return COLORS.constraints[Number(entry) % COLORS.constraints.length]!;
}

export const modelOutlines: Layer = ({ cursor, modelFields }) => {
  const outlines = Object.entries(modelFields).flatMap(([field, reading]) =>
    (reading?.areas ?? [])
      .filter(({ sheet }) => sheet === cursor.sheet.id)
      .map(({ area }) => ({ area, color: colorOf(field as ModelField), isLimit: field.startsWith('right') })),
  );
  if (outlines.length === 0) return undefined;
  return (pen, pane, palette) => {
    // Where a decision cell is constrained too, its own colour ends on top.
    for (const { area, color, isLimit } of outlines.toReversed())
      if (overlaps(area, pane.visible))
        pen.outline(pane.rect(area), palette.references[color]!, isLimit ? 1 : 2, isLimit ? [4, 3] : []);
  };
};

export const answerMarks: Layer = ({ session, cells }) => {
  if (session.preview?.id !== ANSWER_PREVIEW.id) return undefined;
  const { screen } = cells;
  return (pen, pane, palette) => {
    const wash = `color-mix(in srgb, ${palette.references[COLORS.objective]!} 24%, transparent)`;
    for (const row of pane.shownRows) {
      for (let column = pane.visible.left; column <= pane.visible.right; column++)
        if (screen.at(row, column)?.changed) pen.fillInside(pane.rect(cellArea(row, column)), wash);
    }
  };
};
