/** The clipboard that other programs share. */
import { Refusal } from '../../../electron/api/refusal.ts';
import { runEditCommand } from '../../controls/edit-command.ts';

export interface Held {
  readonly text: string;
  /** Empty if there is none. */
  readonly html: string;
}

export async function writeSystemClipboard({ text, html }: Held): Promise<void> {
  const flavours = { 'text/plain': text, ...(html && { 'text/html': html }) };
  // A copy event needs a recent key or click, but passes the HTML on unparsed. The other way parses it in this page,
  // whose content security policy then reports each of its styles.
  const oncopy = (event: ClipboardEvent) => {
    for (const [type, data] of Object.entries(flavours)) event.clipboardData?.setData(type, data);
    event.preventDefault();
  };
  document.addEventListener('copy', oncopy);
  const copied = text !== '' && runEditCommand('copy');
  document.removeEventListener('copy', oncopy);
  if (copied) return;
  if (!isSecureContext) throw new Refusal('Over plain HTTP the browser lets you paste these cells only here.');
  await navigator.clipboard.write([new ClipboardItem(flavours)]);
}

export async function readSystemClipboard(): Promise<Held> {
  try {
    // Sanitising would drop the styles that say which cells are text.
    const clipboard: { read(options: { unsanitized: string[] }): Promise<ClipboardItems> } = navigator.clipboard;
    const [item] = await clipboard.read({ unsanitized: ['text/html'] });
    const read = async (type: string) => (item?.types.includes(type) ? (await item.getType(type)).text() : '');
    return { text: await read('text/plain'), html: await read('text/html') };
  } catch {
    throw new Refusal('The browser does not let a menu read the clipboard; press Ctrl+V instead.');
  }
}
