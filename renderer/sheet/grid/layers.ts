/** What other parts of the app draw on the grid's canvas. */
import { answerMarks, modelOutlines } from '../../optimize/layers.ts';
import { conflictMarks } from '../conflicts/conflicts.ts';
import { tableLayer } from '../data/table-layer.ts';
import type { Pane } from '../model/layout.ts';
import type { SheetModel } from '../model/sheet-model.svelte.ts';
import type { Palette } from './palette.ts';
import type { Pen } from './pen.ts';
import { pendingLayer } from './pending-layer.ts';

/** Called for each pane, clipped to it. */
export type Painter = (pen: Pen, pane: Pane, palette: Palette) => void;

/** Reads the state that it draws, and the grid is painted again when that changes. Undefined draws nothing. */
export type Layer = (model: SheetModel) => Painter | undefined;

/** Beneath the cells' own fills and values. */
export const BACKGROUND_LAYERS: readonly Layer[] = [tableLayer];

/** Above the values, and beneath the selection. */
export const MARK_LAYERS: readonly Layer[] = [answerMarks, modelOutlines, conflictMarks, pendingLayer];
