/** Numbers as the interface writes them. */

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0)} ms`;
}

export const bytes = (amount: number): string =>
  amount >= 2 ** 30 ? `${(amount / 2 ** 30).toFixed(1)} GiB` : `${Math.round(amount / 1024)} KiB`;
