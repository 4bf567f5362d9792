import type { ActionId } from '../../electron/api/actions.ts';

/** The formats on offer, as Excel format codes, each with a sample of what it makes. */
export const NUMBER_FORMATS = {
  formatGeneral: { code: null, sample: '1234.5' },
  formatNumber: { code: '#,##0.00', sample: '1,234.50' },
  formatInteger: { code: '#,##0', sample: '1,235' },
  formatCurrency: { code: '$#,##0.00', sample: '$1,234.50' },
  formatPercent: { code: '0.00%', sample: '12.35%' },
  formatScientific: { code: '0.00E+00', sample: '1.23E+03' },
  formatDate: { code: 'yyyy-mm-dd', sample: '2026-03-14' },
  formatTime: { code: 'hh:mm:ss', sample: '15:09:26' },
} as const satisfies Partial<Record<ActionId, { code: string | null; sample: string }>>;

export type FormatAction = keyof typeof NUMBER_FORMATS;
export const FORMAT_ACTIONS = Object.keys(NUMBER_FORMATS) as FormatAction[];
