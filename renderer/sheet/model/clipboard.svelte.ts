import { cellCount } from '../../../electron/api/grid.ts';
import { Refusal } from '../../../electron/api/refusal.ts';
import type { Command, PasteOptions, SheetArea } from '../../../electron/api/workbook.ts';
import type { Session } from '../../session/session.svelte.ts';
import type { Cells } from './cells.svelte.ts';
import type { Cursor } from './cursor.svelte.ts';
import { readHtmlTable } from './html-table.ts';
import type { InputQueue } from './input-queue.ts';
import { selectArea } from './selection.ts';
import { readSystemClipboard, writeSystemClipboard } from './system-clipboard.ts';

/** After any other command, the marked cells may no longer be where or what they were. */
const KEEPS_MARK: ReadonlySet<Command['type']> = new Set(['pasteCells', 'setColumnWidth', 'addSheet', 'renameSheet']);

const normalise = (text: string) => text.replaceAll('\r\n', '\n');

/**
 * Other programs get the cells as tab-separated text and as an HTML table. As long as that text is still on the system clipboard, a paste
 * here is of the cells themselves, formulas and formats included.
 */
export class Clipboard {
  marked = $state.raw<SheetArea & { readonly cut: boolean }>();

  readonly #session: Session;
  readonly #cursor: Cursor;
  readonly #cells: Cells;
  readonly #queue: InputQueue;
  #written: string | undefined;
  /** Copies whose text has not reached the system clipboard yet. */
  #writing = 0;

  constructor(session: Session, cursor: Cursor, cells: Cells, queue: InputQueue) {
    this.#session = session;
    this.#cursor = cursor;
    this.#cells = cells;
    this.#queue = queue;
    cells.onEdit = ({ type }) => {
      if (!KEEPS_MARK.has(type)) this.unmark();
    };
  }

  copy({ cut }: { cut: boolean }): void {
    this.#writing++;
    this.#queue.run(() => {
      const source = { sheet: this.#cursor.sheet.id, area: this.#cursor.area };
      this.marked = { ...source, cut };
      this.#publish(source)
        .catch(this.#session.notices.report)
        .finally(() => this.#writing--);
    });
  }

  unmark(): void {
    this.marked = undefined;
  }

  /** `data` is what the system clipboard holds. Without it, the clipboard is asked. */
  paste(data?: DataTransfer | null, options?: PasteOptions): void {
    const given = data && { text: data.getData('text/plain'), html: data.getData('text/html') };
    const justCopied = this.#writing > 0;
    this.#queue.run(async () => {
      const { marked } = this;
      const held = justCopied ? undefined : (given ?? (await readSystemClipboard()));
      const isOurs =
        marked && (justCopied || this.#written === undefined || normalise(held?.text ?? '') === this.#written);
      const sheet = this.#cursor.sheet.id;
      const { area } = this.#cursor;
      const corner = { sheet, row: area.top, column: area.left };

      const isSpecial = options?.only !== undefined || options?.transpose === true;
      // What another program copied has no formulas, so its values are its plain text.
      const isPlainText = options?.only === 'values' && !options.transpose;
      if (isOurs ? isSpecial && marked.cut : isSpecial && !isPlainText)
        throw new Refusal('Paste Special needs cells that were copied in this workbook, not cut.');
      const rows = held && !isOurs && !isPlainText ? readHtmlTable(held.html) : undefined;
      let command: Command;
      if (isOurs) {
        const from = { sheet: marked.sheet, area: marked.area };
        command = marked.cut
          ? { type: 'moveCells', ...corner, from }
          : { type: 'pasteCells', sheet, area, from, ...options };
      } else if (rows) {
        command = { type: 'pasteTable', ...corner, rows };
      } else if (held?.text) {
        command = { type: 'pasteText', ...corner, text: held.text };
      } else {
        return;
      }
      const { changed } = await this.#cells.edit(command);
      if (changed?.sheet === sheet) this.#cursor.select(selectArea(changed.area));
    });
  }

  pasteSpecial(options: PasteOptions): void {
    this.paste(undefined, options);
  }

  async #publish(source: SheetArea): Promise<void> {
    this.#written = undefined;
    const { text, html } = await this.#session.request('sheet.copy', source);
    if (text === null) {
      const cells = cellCount(source.area).toLocaleString();
      this.#session.notices.show({
        text: `${cells} cells can be pasted here, but not into other programs.`,
        tone: 'info',
      });
    }
    await writeSystemClipboard({ text: text ?? '', html: html ?? '' });
    this.#written = normalise(text ?? '');
  }
}
