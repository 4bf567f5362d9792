/** Ever shorter ways to write a number in the General format: first with fewer decimals, then with an exponent. */
export function* shorterForms(value: number): Generator<string> {
  const size = Math.abs(value);
  if (size >= 1e-4 && size < 1e11) {
    // Rounding must leave a digit that is not zero.
    const fewest = size < 1 ? Math.ceil(-Math.log10(size)) : 0;
    for (let decimals = 9; decimals >= fewest; decimals--) yield String(Number(value.toFixed(decimals)));
  }
  for (let digits = 5; digits >= 0; digits--) {
    yield value
      .toExponential(digits)
      .replace(/\.?0*e/, 'E')
      .replace(/(?<=E[+-])\d$/, '0$&');
  }
}
