const SYMBOL_KEYS: Readonly<Record<string, string>> = { Backquote: '`', Equal: '=', Space: 'Space' };

/** A key press in the notation of `api/actions.ts`, such as `Ctrl+Shift+S`. */
export function shortcutOf(event: KeyboardEvent): string {
  // AltGr reports itself as Ctrl and Alt on Windows, but it only types.
  if (event.getModifierState('AltGraph')) return event.key;
  const control = event.ctrlKey || event.metaKey;
  const modifiers = `${control ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${event.shiftKey ? 'Shift+' : ''}`;
  return modifiers + keyName(event);
}

function keyName({ key, code, shiftKey }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // Shifted symbols and other alphabets differ from layout to layout, so those keys go by their place.
  const byPlace = shiftKey || key === ' ' || /^\p{L}$/u.test(key);
  return (byPlace && (SYMBOL_KEYS[code] ?? /^(?:Digit|Key)(.)$/.exec(code)?.[1])) || key;
}
