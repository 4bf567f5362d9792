/** Streams the XML of one part of a workbook. */
import { TextDecoder } from 'node:util';
import { FileFault, quoted } from '../../../platform/file-faults.ts';
import type { Archive } from './archive.ts';
import { XmlError, XmlScanner, type Attributes, type XmlHandler } from './xml-scanner.ts';

export const isTrue = (attribute: string | undefined): boolean => attribute === '1' || attribute === 'true';

function decoderFor([first, second]: Buffer): TextDecoder {
  if (first === 0xff || second === 0) return new TextDecoder('utf-16le');
  return new TextDecoder(first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8');
}

export async function parseXml(archive: Archive, part: string, handler: XmlHandler): Promise<void> {
  const scanner = new XmlScanner(handler);
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of archive.read(part)) {
      decoder ??= decoderFor(chunk);
      scanner.write(decoder.decode(chunk, { stream: true }));
    }
    scanner.end();
  } catch (error) {
    throw error instanceof XmlError ? new FileFault(`its part ${quoted(part)} is damaged (${error.message})`) : error;
  }
}

export interface XmlElement {
  readonly name: string;
  readonly parent: XmlElement | undefined;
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
      current = { name, parent: current, attributes };
    },
    close(_, text) {
      visit(current!, text);
      current = current!.parent;
    },
  });
}

export interface XmlNode {
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: XmlNode[];
}

/** All the elements of a small part, without their text. */
export async function readTree(archive: Archive, part: string): Promise<XmlNode> {
  const top: XmlNode = { name: '', attributes: {}, children: [] };
  const path = [top];
  await parseXml(archive, part, {
    open(name, attributes) {
      const node = { name, attributes, children: [] };
      path.at(-1)!.children.push(node);
      path.push(node);
    },
    close: () => void path.pop(),
  });
  return top.children[0] ?? top;
}
