import { MAX_UPLOAD_BYTES, UPLOAD_CHUNK_BYTES } from '../../electron/api/jobs.ts';
import { Refusal } from '../../electron/api/refusal.ts';
import { bytes } from '../controls/quantities.ts';
import type { Session } from './session.svelte.ts';

function base64Of(piece: Blob, name: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^data:[^,]*,?/, ''));
    reader.onerror = () => reject(new Refusal(`Cannot open ${name}: it is a folder, or cannot be read.`));
    reader.readAsDataURL(piece);
  });
}

/** Hands the app a copy of a file that the page holds, and gives the path of that copy. */
export async function upload(
  session: Session,
  file: File,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (fraction: number) => void } = {},
): Promise<string> {
  const { name, size } = file;
  if (size > MAX_UPLOAD_BYTES) {
    throw new Refusal(`Cannot open ${name}: it is more than the limit of ${bytes(MAX_UPLOAD_BYTES)}.`);
  }
  let path: string | undefined;
  for (let at = 0; path === undefined || at < size; at += UPLOAD_CHUNK_BYTES) {
    const base64 = await base64Of(file.slice(at, at + UPLOAD_CHUNK_BYTES), name);
    signal?.throwIfAborted();
    onProgress?.(at / (size || 1));
    ({ path } = await session.request('jobs.upload', { name, path, base64 }));
  }
  return path;
}
