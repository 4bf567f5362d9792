/** A number format as CELL reports it, in the codes that Excel took over from Lotus 1-2-3. */
import { getFormatInfo, isValidFormat } from 'numfmt';

export function describeFormat(code: string | null): { format: string; color: number; parentheses: number } {
  if (code === null || !isValidFormat(code)) return { format: 'G', color: 0, parentheses: 0 };
  const { code: format, color, parentheses } = getFormatInfo(code);
  return { format, color, parentheses };
}
