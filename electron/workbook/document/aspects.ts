/** Each aspect of a format is a register of its own beside the content, so that edits of different ones all hold. */
export const FORMAT_ASPECTS = ['number'] as const;
export type FormatAspect = (typeof FORMAT_ASPECTS)[number];

/** A line is hidden while either cause holds, so clearing a filter leaves what was hidden by hand. */
export const HIDING_CAUSES = ['hand', 'filter'] as const;
export type HidingCause = (typeof HIDING_CAUSES)[number];
