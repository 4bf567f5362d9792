const BATCH_LENGTH = 1 << 18;

/** Joins rows of text into pieces that are each worth a write. */
export function* batches(pieces: Iterable<string>): Generator<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = '';
  }
  if (batch !== '') yield batch;
}

/** Progress is reported once in this many rows. */
export const ROWS_PER_REPORT = 1024;
