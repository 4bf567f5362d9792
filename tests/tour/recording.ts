/** What a client of `serve` heard and was answered, as JSON lines. */
import { readFileSync } from 'node:fs';
import type { AppEvent, Method, Params, Result } from '../../electron/api/contract.ts';

export type Scene =
  'edited' | 'solving' | 'solved' | 'mining' | 'behindJob' | 'behindCompetitor' | 'resumed' | 'stopped';

export type Exchange = { [M in Method]: { method: M; params: Params<M>; result: Result<M> } }[Method];

/** A scene's name follows all that led up to it. */
export type Entry = AppEvent | Exchange | { readonly scene: Scene };

export const readRecording = (path: string): Entry[] =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
