/** The parts of an .xlsx file, unpacked as streams and checked against their recorded sizes and checksums. */
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { counted, FileFault, quoted } from '../../../platform/file-faults.ts';
import { CHUNK_BYTES, type InputFile } from '../input-file.ts';
import { dataOffset, readDirectory, type ZipEntry } from './zip-directory.ts';

const STORED = 0;
const DEFLATED = 8;

const MAX_UNPACKED_BYTES = 16e9;
/** Workbooks unpack to about ten times their size, and a zip bomb to several hundred. Small files may do either. */
const MAX_EXPANSION = 250;
const HARMLESS_BYTES = 32e6;

/** Office's older container, which holds .xls workbooks and also encrypted .xlsx ones. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

async function isEncryptedPackage(file: InputFile, header: Buffer): Promise<boolean> {
  if (header.length < 52) return false;
  const sectorBytes = header.readUInt16LE(30) === 12 ? 4096 : 512;
  const directory = await file.read((header.readUInt32LE(48) + 1) * sectorBytes, 4096);
  return ['Encrypt', 'DataSpaces'].some((name) => directory.includes(name, 0, 'utf16le'));
}

async function requireZip(file: InputFile): Promise<void> {
  const header = await file.read(0, 512);
  if (header.toString('latin1', 0, 2) === 'PK') return;
  if (header.length === 0) throw new FileFault('it is empty');
  if (!header.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    throw new FileFault('it is not an .xlsx workbook, though it may be a web page or CSV text with the wrong name');
  }
  throw new FileFault(
    (await isEncryptedPackage(file, header))
      ? 'it is protected by a password, so save a copy without one in Excel'
      : 'it is in the old .xls format, so save it as .xlsx in Excel or LibreOffice',
  );
}

/** Part names ignore case, and some writers use backslashes or a leading slash. */
const partKey = (name: string): string => name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();

const isZlibError = (error: unknown) => error instanceof Error && 'code' in error && /^Z_/.test(String(error.code));

export class Archive {
  /** Called with the length of each piece that is unpacked. It may throw to stop the reading. */
  onUnpacked: ((bytes: number) => void) | undefined;

  readonly #file: InputFile;
  readonly #entries: ReadonlyMap<string, ZipEntry>;
  #unpackedBytes = 0;

  private constructor(file: InputFile, entries: readonly ZipEntry[]) {
    this.#file = file;
    this.#entries = new Map(entries.map((entry) => [partKey(entry.name), entry]));
  }

  static async open(file: InputFile): Promise<Archive> {
    await requireZip(file);
    return new Archive(file, await readDirectory(file));
  }

  /** In lower case. */
  get parts(): string[] {
    return [...this.#entries.keys()];
  }

  has(part: string): boolean {
    return this.#entries.has(partKey(part));
  }

  /** The unpacked size of these parts, refused if reading them next would pass the limits. */
  measure(parts: readonly string[]): number {
    const bytes = parts.reduce((sum, part) => sum + this.#entry(part).size, 0);
    const total = this.#unpackedBytes + bytes;
    const claim = `it would unpack to ${counted(Math.round(total / 1e6))} MB`;
    if (total > Math.max(HARMLESS_BYTES, MAX_EXPANSION * this.#file.size)) {
      throw new FileFault(`${claim}, over ${MAX_EXPANSION} times its size, which marks it as damaged or a zip bomb`);
    }
    if (total > MAX_UNPACKED_BYTES) throw new FileFault(`${claim}, over the limit of ${MAX_UNPACKED_BYTES / 1e9} GB`);
    return bytes;
  }

  async *read(part: string): AsyncGenerator<Buffer> {
    const entry = this.#entry(part);
    const damaged = (cause: string) => new FileFault(`its part ${quoted(entry.name)} is damaged (${cause})`);
    this.#unpackedBytes += this.measure([part]);
    const start = await dataOffset(this.#file, entry);
    if (start === undefined) throw damaged('its header is missing');

    let size = 0;
    let crc = 0;
    try {
      for await (const chunk of this.#unpack(entry, start)) {
        size += chunk.length;
        if (size > entry.size) throw damaged('it is longer than recorded');
        crc = crc32(chunk, crc);
        this.onUnpacked?.(chunk.length);
        yield chunk;
      }
    } catch (error) {
      throw isZlibError(error) ? damaged('it cannot be unpacked') : error;
    }
    if (size < entry.size) throw damaged('it is shorter than recorded');
    if (crc !== entry.crc) throw damaged('its checksum is wrong');
  }

  #entry(part: string): ZipEntry {
    const entry = this.#entries.get(partKey(part));
    if (!entry) throw new FileFault(`its part ${quoted(part)} is missing`);
    return entry;
  }

  #unpack(entry: ZipEntry, start: number): AsyncIterable<Buffer> {
    if (entry.encrypted) throw new FileFault('it is protected by a password, so save a copy without one');
    const packed = this.#file.chunks(start, start + entry.packedSize);
    if (entry.method === STORED) return packed;
    if (entry.method !== DEFLATED) {
      throw new FileFault(`its part ${quoted(entry.name)} is compressed in a way that .xlsx does not allow`);
    }
    // zlib works on another thread while we parse. An error in the pipeline reaches whoever iterates over it.
    return pipeline(packed, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined);
  }
}
