import { expect, it } from 'vitest';
import { XmlScanner } from '../../electron/workbook/files/xlsx/xml-scanner.ts';

const DOCUMENT = `<?xml version="1.0"?>\r\n<!-- <not a="tag"> -->
<x:a xmlns:r="urn:r" r:id = 'say "a>b"' b="&lt;&#x1F600;"\n>
  <b/><c d="" /><t>one\r\ntwo &amp;<!-- - --> <![CDATA[<three> ]] &amp;]]></t >
</x:a>\n`;

const EVENTS = [
  ['open', 'a', { 'xmlns:r': 'urn:r', id: 'say "a>b"', b: '<😀' }],
  ['open', 'b', {}],
  ['close', 'b', ''],
  ['open', 'c', { d: '' }],
  ['close', 'c', ''],
  ['open', 't', {}],
  ['close', 't', 'one\ntwo & <three> ]] &amp;'],
  ['close', 'a', '\n'],
];

function scan(pieces: readonly string[]): unknown[] {
  const events: unknown[] = [];
  const scanner = new XmlScanner({
    open: (name, attributes) => events.push(['open', name, attributes]),
    close: (name, text) => events.push(['close', name, text]),
  });
  for (const piece of pieces) scanner.write(piece);
  scanner.end();
  return events;
}

it('scans XML the same wherever it is cut in two', () => {
  for (let cut = 0; cut <= DOCUMENT.length; cut++) {
    expect(scan([DOCUMENT.slice(0, cut), DOCUMENT.slice(cut)]), `cut at ${cut}`).toEqual(EVENTS);
  }
});

it('scans XML that comes a character at a time', () => {
  expect(scan([...DOCUMENT])).toEqual(EVENTS);
});

it('rejects every truncation', () => {
  for (let cut = 0; cut < DOCUMENT.trimEnd().length; cut++) {
    expect(() => scan([DOCUMENT.slice(0, cut)])).toThrow('its XML is cut short');
  }
});
