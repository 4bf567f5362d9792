/** XML's entities, and the `_x000D_` escapes with which workbooks carry the characters that XML cannot. */

const ENTITIES = new Map([
  ['amp', '&'],
  ['lt', '<'],
  ['gt', '>'],
  ['quot', '"'],
  ['apos', "'"],
]);

function decodeEntity(entity: string, name: string): string {
  if (!name.startsWith('#')) return ENTITIES.get(name) ?? entity;
  const codePoint = Number(name.replace('#', '0'));
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : entity;
}

export const decodeXml = (text: string): string =>
  text.includes('&') ? text.replace(/&(#?\w+);/g, decodeEntity) : text;

export function decodeText(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Markup, controls, what XML forbids, and an underscore that would be read as the start of an escape. */
const UNSAFE = /[&<>"\p{Cc}\p{Cs}\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4})/gu;

const ENCODINGS = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['"', '&quot;'],
  ['\t', '&#9;'],
  ['\n', '&#10;'],
]);

function encodeCharacter(character: string): string {
  return ENCODINGS.get(character) ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
}

/** Text made safe for an element or an attribute. `decodeXml` and then `decodeText` undo it. */
export const encodeText = (text: string): string => text.replace(UNSAFE, encodeCharacter);
