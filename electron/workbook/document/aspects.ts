/** Each aspect of a format is a register of its own beside the content, so that edits of different ones all hold. */
export { FORMAT_ASPECTS, type FormatAspect } from '../../api/formatting.ts';

/** A line is hidden while either cause holds, so clearing a filter leaves what was hidden by hand. */
export const HIDING_CAUSES = ['hand', 'filter'] as const;
export type HidingCause = (typeof HIDING_CAUSES)[number];
