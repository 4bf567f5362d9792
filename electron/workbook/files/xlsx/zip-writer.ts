import { Zip, ZipDeflate } from 'fflate';
import { batches } from '../batches.ts';
import { FileFault, quoted } from '../../../platform/file-faults.ts';

/** Sizes and offsets have 32 bits, since fflate does not write zip64. */
const MAX_BYTES = 0xffff_0000;

/** The bytes of a zip archive of these parts. Each part's text is asked for only as the bytes are taken. */
export function* zipped(parts: Iterable<readonly [path: string, text: Iterable<string>]>): Generator<Uint8Array> {
  const output: Uint8Array[] = [];
  let packedBytes = 0;
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packedBytes += bytes.length;
    output.push(bytes);
  });

  for (const [path, text] of parts) {
    const entry = new ZipDeflate(path, { level: 2 });
    zip.add(entry);
    let size = 0;
    for (const batch of batches(text)) {
      const bytes = Buffer.from(batch);
      size += bytes.length;
      if (Math.max(size, packedBytes) > MAX_BYTES) throw new FileFault(`its part ${quoted(path)} would pass 4 GB`);
      entry.push(bytes);
      yield* output.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* output;
}
