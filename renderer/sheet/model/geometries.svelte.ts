import { USUAL_LAYOUT } from '../../../electron/api/formatting.ts';
import type { SheetState } from '../../../electron/api/workbook.ts';
import type { Session } from '../../session/session.svelte.ts';
import { Geometry } from './geometry.ts';

/** The layouts of all the sheets, each fetched when its version moves. */
export class Geometries {
  readonly #session: Session;
  #known = $state.raw<Readonly<Record<string, Geometry>>>({});
  /** By sheet, the latest request and the version that it was made for. */
  #asked: Record<string, { readonly version: number; readonly answered: Promise<void> }> = {};

  constructor(session: Session) {
    this.#session = session;
  }

  /** For a moment after an edit it may be the one before. */
  of({ id, layoutVersion }: SheetState): Geometry {
    return (layoutVersion === undefined ? undefined : this.#known[id]) ?? Geometry.USUAL;
  }

  isCurrent(sheet: SheetState): boolean {
    return this.of(sheet).layout.version >= (sheet.layoutVersion ?? USUAL_LAYOUT.version);
  }

  async refresh(): Promise<void> {
    const answers = (this.#session.workbook?.sheets ?? []).map(({ id, layoutVersion: version }) => {
      if (version === undefined) return Promise.resolve();
      if (this.#asked[id]?.version !== version) this.#asked[id] = { version, answered: this.#fetch(id) };
      return this.#asked[id].answered;
    });
    await Promise.all(answers);
  }

  /** Versions mean nothing outside the engine that gave them. */
  reset(): void {
    this.#asked = {};
    this.#known = {};
    void this.refresh();
  }

  async #fetch(sheet: string): Promise<void> {
    const asked = this.#asked;
    // The sheet has gone since, or the engine has, and either brings a new state.
    const layout = await this.#session.request('sheet.layout', { sheet }).catch(() => undefined);
    if (layout && asked === this.#asked)
      this.#known = { ...this.#known, [sheet]: new Geometry(layout, this.#known[sheet]) };
  }
}
