import type { Access, Person } from '../../electron/api/sharing.ts';

/** White text can be read on each, and each stands out on both themes' grids. */
const COLOURS = ['#1a6fdb', '#cf3447', '#0b8457', '#b25f00', '#9448dd', '#c72d8e', '#0a7f94', '#6b7a00'];

export const colourOf = ({ colour }: Person): string => COLOURS[colour % COLOURS.length]!;

export const initialsOf = ({ name }: Person): string =>
  name
    .split(/\s+/, 2)
    .map(([first = '']) => first.toUpperCase())
    .join('');

export const ACCESS_LABELS: Readonly<Record<Access, string>> = { write: 'Can edit', read: 'Can view' };
