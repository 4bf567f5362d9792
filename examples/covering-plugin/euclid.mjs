/** The plain definition, by which the verifier judges each result. `a` and `b` are the digits of two points. */
export const distance = (a, b) => Math.sqrt(a.reduce((sum, digit, axis) => sum + (digit - b[axis]) ** 2, 0));
