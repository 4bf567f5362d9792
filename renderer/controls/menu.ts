export interface MenuEntry {
  readonly label: string;
  /** A shortcut or a sample, shown to the right. */
  readonly hint?: string;
  readonly disabled?: boolean;
  readonly checked?: boolean;
  run(): void;
}

/** A line is drawn between groups. */
export type MenuGroups = readonly (readonly MenuEntry[])[];

/** A point in the window. A menu with no room below it opens above. */
export interface Anchor {
  readonly x: number;
  readonly y: number;
}

export function anchorBelow(element: Element): Anchor {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom + 4 };
}
