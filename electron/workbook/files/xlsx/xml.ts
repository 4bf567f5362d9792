/** Streams one part's XML to a handler. Elements go by local name, so any prefix and either namespace will do. */
import { TextDecoder } from 'node:util';
import { Parser } from 'saxen';
import { FileFault, quoted } from '../faults.ts';
import type { Archive } from './archive.ts';
import { decodeXml } from './escapes.ts';

/** The values still hold their entities. */
export type Attributes = Partial<Record<string, string>>;

export interface XmlHandler {
  /** Attributes are parsed only when asked for, which must be during the call. */
  open(name: string, attributes: () => Attributes): void;
  /** `text` is what stood since the last tag, which for an element with no children is its content. */
  close(name: string, text: string): void;
}

const MAX_DEPTH = 256;
const MAX_TEXT_LENGTH = 4 << 20;

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

function decoderFor([first, second]: Buffer): TextDecoder {
  if (first === 0xff || second === 0) return new TextDecoder('utf-16le');
  return new TextDecoder(first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8');
}

export async function parseXml(archive: Archive, part: string, handler: XmlHandler): Promise<void> {
  const damaged = (cause: string) => new FileFault(`its part ${quoted(part)} is damaged (${cause})`);
  const reject = (error: Error) => {
    throw damaged(`bad XML: ${error.message.replace(/\s+/g, ' ').slice(0, 60)}`);
  };
  let depth = 0;
  let text = '';
  let sinceTag = 0;

  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      if (++depth > MAX_DEPTH) throw damaged('its XML is nested too deeply');
      text = '';
      sinceTag = 0;
      handler.open(localName(name), attributes);
    })
    .on('closeTag', (name) => {
      depth--;
      handler.close(localName(name), text);
      text = '';
    })
    .on('text', (piece) => (text += decodeXml(piece)))
    .on('cdata', (piece) => (text += piece))
    .on('warn', reject)
    .on('error', reject);
  const feed = (xml: string) => parser.write(xml.includes('\r') ? xml.replace(/\r\n?/g, '\n') : xml);

  let decoder: TextDecoder | undefined;
  let held = '';
  for await (const chunk of archive.read(part)) {
    const piece = (decoder ??= decoderFor(chunk)).decode(chunk, { stream: true });
    sinceTag += piece.length;
    if (sinceTag > MAX_TEXT_LENGTH) throw damaged('it holds a text of over four million characters');
    // saxen misreads a piece that ends inside an attribute holding ">", so pieces end just before a tag.
    const cut = piece.lastIndexOf('<');
    if (cut >= 0) feed(held + piece.slice(0, cut));
    held = cut >= 0 ? piece.slice(cut) : held + piece;
  }
  feed(held).end();
}

export interface XmlElement {
  readonly name: string;
  readonly parent: XmlElement | undefined;
  /** By local name, with entities decoded. */
  readonly attributes: Attributes;
}

/** The convenient way through a small part: `visit` gets each element as it closes, so children come first. */
export function visitElements(
  archive: Archive,
  part: string,
  visit: (element: XmlElement, text: string) => void,
): Promise<void> {
  let current: XmlElement | undefined;
  return parseXml(archive, part, {
    open(name, attributes) {
      const decoded = Object.entries(attributes()).map(
        ([key, value = '']) => [localName(key), decodeXml(value)] as const,
      );
      current = { name, parent: current, attributes: Object.fromEntries(decoded) };
    },
    close(_, text) {
      visit(current!, text);
      current = current!.parent;
    },
  });
}
