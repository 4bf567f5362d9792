import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** For measuring memory. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
