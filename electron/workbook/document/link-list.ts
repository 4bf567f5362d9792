/**
 * One replica's links, in the order of their times. With twenty people typing, an edit has up to twenty, and they are
 * kept for good. Only the latest are read often, so the rest are deflated, to a few bytes each.
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { firstIndex } from './run-map.ts';

/** A link is three numbers: an operation's time, and the replica and time of a parent that another replica made. */
export const LINK = 3;

const PAGE = 512 * LINK;

export const linksAfter = (links: readonly number[], time: number): number =>
  LINK * firstIndex(links.length / LINK, (link) => links[LINK * link]! > time);

/** Both times of a link become differences, which are small and repeat. */
function pack(links: readonly number[]): Uint8Array {
  const differences = Float64Array.from(links);
  for (let at = 0; at < links.length; at += LINK) {
    differences[at]! -= links[at - LINK] ?? 0;
    differences[at + 2]! -= links[at]!;
  }
  // A copy, since zlib's buffer is larger than what it holds.
  return new Uint8Array(deflateRawSync(differences));
}

function unpack(bytes: Uint8Array): number[] {
  const links = Array.from(new Float64Array(new Uint8Array(inflateRawSync(bytes)).buffer));
  for (let at = 0; at < links.length; at += LINK) {
    links[at]! += links[at - LINK] ?? 0;
    links[at + 2]! += links[at]!;
  }
  return links;
}

export class LinkList {
  readonly #pages: { readonly first: number; readonly last: number; readonly bytes: Uint8Array }[] = [];
  readonly #latest: number[] = [];
  /** A walk through old history asks for one page many times. */
  #unpacked: { readonly page: number; readonly links: readonly number[] } | undefined;

  push(time: number, author: number, parentTime: number): void {
    if (this.#latest.push(time, author, parentTime) < 2 * PAGE) return;
    const links = this.#latest.splice(0, PAGE);
    this.#pages.push({ first: links[0]!, last: links[PAGE - LINK]!, bytes: pack(links) });
  }

  /** Those of the operations later than `after`, up to and including `last`. */
  between(after: number, last = Infinity): number[] {
    const cut = (links: readonly number[]): number[] => links.slice(linksAfter(links, after), linksAfter(links, last));
    const pages = this.#pages;
    const older: number[] = [];
    let page = firstIndex(pages.length, (index) => pages[index]!.last > after);
    for (; page < pages.length && pages[page]!.first <= last; page++) {
      if (this.#unpacked?.page !== page) this.#unpacked = { page, links: unpack(pages[page]!.bytes) };
      older.push(...cut(this.#unpacked.links));
    }
    return older.length === 0 ? cut(this.#latest) : older.concat(cut(this.#latest));
  }
}
