/** Long work in short pieces. It yields before a piece, not after, so its caller has noted the last by the time it pauses. */
export type Work<Result = void> = Generator<void, Result, void>;

export function finish<Result>(work: Iterator<unknown, Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
