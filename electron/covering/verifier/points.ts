/** Points as digits and as indices. The engine has its own, so that a slip in either shows. */

export const indexOf = (digits: readonly number[], axes: readonly number[]): number =>
  axes.reduce((index, size, axis) => index * size + digits[axis]!, 0);

export function digitsOf(index: number, axes: readonly number[]): number[] {
  const digits = new Array<number>(axes.length);
  for (let axis = axes.length - 1, rest = index; axis >= 0; axis--) {
    digits[axis] = rest % axes[axis]!;
    rest = Math.floor(rest / axes[axis]!);
  }
  return digits;
}
