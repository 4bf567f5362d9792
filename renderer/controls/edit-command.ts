/** Returns whether the browser allowed it. */
export function runEditCommand(command: string, text?: string): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else edits a field through its undo history.
  return document.execCommand(command, false, text);
}
