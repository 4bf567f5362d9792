/** Numbers as the interface writes them. */

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

export function duration(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0)} ms`;
}

export function timeSpan(seconds: number): string {
  if (seconds < 0.9995) return `${Math.round(1000 * seconds)} ms`;
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function bytes(amount: number): string {
  if (amount >= 2 ** 30) return `${(amount / 2 ** 30).toFixed(1)} GiB`;
  return amount >= 2 ** 20 ? `${(amount / 2 ** 20).toFixed(1)} MiB` : `${Math.ceil(amount / 1024)} KiB`;
}

/** With all its digits. */
export function figure(value: number | null): string {
  if (value === null) return '–';
  return String(value).includes('e') ? String(value) : value.toLocaleString('en', { maximumFractionDigits: 22 });
}

export const compact = (value: number): string =>
  value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** Takes milliseconds since 1970. */
export const moment = (time: number): string =>
  new Date(time).toLocaleString(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
