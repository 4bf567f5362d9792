/** Formats a number with numfmt, after respelling the few codes that it reads differently from Excel. */
import { format, isValidFormat, tokenize } from 'numfmt';
import { codeOf, isPlaceholder, withFractionWritten, type Token } from './fractions.ts';

/** Nearly all codes have none of these, and go straight to numfmt. */
const MAY_DIFFER = /[#?0][^\]]*\/|a\/p|%.*%|,\.|\[(?:h+|s+)\]/i;
/** Excel's limit. */
const LONGEST_CODE = 255;
/** A private character, which marks the letter after it as one to put in lower case. */
const LOWERS = '\ue000';

function sectionsOf(code: string): Token[][] {
  const sections: Token[][] = [[]];
  for (const token of tokenize(code)) {
    if (token.type === 'BREAK') sections.push([]);
    else sections.at(-1)!.push(token);
  }
  return sections;
}

function respelled(section: readonly Token[]): string {
  const spellings = section.map(({ raw }) => raw);
  const elapsed = section.find(({ type }) => type === 'DURATION')?.raw[1]?.toLowerCase();
  section.forEach(({ type, raw }, i) => {
    // Beside [h], a plain h is all the hours too, and so for seconds.
    if (type === 'DATETIME' && elapsed !== 'm' && raw[0]!.toLowerCase() === elapsed) spellings[i] = `[${raw}]`;
    if (codeOf(section.slice(i, i + 3)) === 'a/p') spellings.splice(i, 3, `"${LOWERS}"`, 'A/P', '');
    // A comma before the point divides by a thousand, as one after the last digit does.
    if (raw === ',' && /^,+\./.test(codeOf(section.slice(i))) && section.slice(0, i).some(isPlaceholder)) {
      const last = section.findLastIndex(isPlaceholder);
      if (last > i) [spellings[i], spellings[last]] = ['', `${spellings[last]!},`];
    }
  });
  return spellings.join('');
}

export function formatNumber(code: string, x: number, options: Parameters<typeof format>[2]): string {
  if (code.length > LONGEST_CODE || !MAY_DIFFER.test(code) || !isValidFormat(code)) return format(code, x, options);
  const sections = sectionsOf(code);
  // Each percent sign multiplies by a hundred, of which numfmt does the first.
  const shown = sections[x < 0 && sections.length > 1 ? 1 : 0]!;
  const scaled = shown
    .filter(({ type }) => type === 'PERCENT')
    .slice(1)
    .reduce((value) => value * 100, x);
  const spelling = sections.map((section) => withFractionWritten(section, Math.abs(x)) ?? respelled(section)).join(';');
  return format(spelling, scaled, options).replace(new RegExp(`${LOWERS}(.)`, 'g'), (_, letter: string) =>
    letter.toLowerCase(),
  );
}
