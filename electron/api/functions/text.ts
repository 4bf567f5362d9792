import type { Descriptions } from './signature.ts';

export const TEXT: Descriptions = {
  Text: { 'LEFT(text, [length])': 'The start of a text.' },
};
