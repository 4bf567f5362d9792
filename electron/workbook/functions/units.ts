/** CONVERT, with the sizes that define the units. */
import { power } from '../numeric/elementary.ts';
import { toNumber } from '../values/coercion.ts';
import { NA } from '../values/scalar.ts';
import { toTextOrError } from './arguments.ts';
import { toolPak, type Family } from './definition.ts';

const INCH = 0.0254;
const FOOT = 0.3048;
const MILE = 1609.344;
const NAUTICAL_MILE = 1852;
const POUND = 0.45359237;
const GRAVITY = 9.80665;
const POUND_FORCE = POUND * GRAVITY;
const HORSEPOWER = 550 * FOOT * POUND_FORCE;
const GALLON = 3.785411784e-3;
const UK_GALLON = 4.54609e-3;
const HOUR = 3600;

/** In SI units, by the names that Excel knows, with spaces between them. A star marks those that take a prefix. */
type Sizes = Readonly<Record<string, number>>;

/** Those that also have squares and cubes, such as "ft2" and "ft^3". */
const LENGTHS: Sizes = {
  'm*': 1,
  'ang*': 1e-10,
  mi: MILE,
  Nmi: NAUTICAL_MILE,
  in: INCH,
  ft: FOOT,
  yd: 0.9144,
  ly: 9_460_730_472_580_800,
  'Picapt Pica': INCH / 72,
};

const QUANTITIES: Readonly<Record<string, Sizes>> = {
  length: { ell: 45 * INCH, 'parsec* pc*': 3.085677581491367e16, pica: INCH / 6, survey_mi: (5280 * 1200) / 3937 },
  area: {
    uk_acre: 4046.8564224,
    us_acre: (43_560 * 1200 * 1200) / (3937 * 3937),
    'ar*': 100,
    ha: 10_000,
    Morgen: 2500,
  },
  volume: {
    'l* L* lt*': 1e-3,
    tsp: GALLON / 768,
    tspm: 5e-6,
    tbs: GALLON / 256,
    oz: GALLON / 128,
    cup: GALLON / 16,
    'pt us_pt': GALLON / 8,
    qt: GALLON / 4,
    gal: GALLON,
    uk_pt: UK_GALLON / 8,
    uk_qt: UK_GALLON / 4,
    uk_gal: UK_GALLON,
    barrel: 42 * GALLON,
    bushel: 0.03523907016688,
    'GRT regton': 2.8316846592,
    MTON: 1.13267386368,
  },
  mass: {
    'g*': 1e-3,
    sg: POUND_FORCE / FOOT,
    lbm: POUND,
    'u*': 1.660538782e-27,
    ozm: POUND / 16,
    grain: POUND / 7000,
    'cwt shweight': 100 * POUND,
    'uk_cwt lcwt hweight': 112 * POUND,
    stone: 14 * POUND,
    ton: 2000 * POUND,
    'uk_ton LTON brton': 2240 * POUND,
  },
  time: { yr: 365.25 * 24 * HOUR, 'day d': 24 * HOUR, hr: HOUR, 'mn min': 60, 'sec* s*': 1 },
  speed: {
    'm/s* m/sec*': 1,
    'm/h* m/hr*': 1 / HOUR,
    mph: MILE / HOUR,
    kn: NAUTICAL_MILE / HOUR,
    admkn: (6080 * FOOT) / HOUR,
  },
  pressure: {
    'Pa* p*': 1,
    'atm* at*': 101_325,
    'mmHg*': 133.322,
    psi: POUND_FORCE / (INCH * INCH),
    Torr: 101_325 / 760,
  },
  force: { 'N*': 1, 'dyn* dy*': 1e-5, lbf: POUND_FORCE, 'pond*': GRAVITY / 1000 },
  energy: {
    'J*': 1,
    'e*': 1e-7,
    'c*': 4.184,
    'cal*': 4.1868,
    'eV* ev*': 1.602176487e-19,
    'HPh hh': HORSEPOWER * HOUR,
    'Wh* wh*': HOUR,
    flb: FOOT * POUND_FORCE,
    'BTU btu': 1055.05585262,
  },
  power: { 'W* w*': 1, 'HP h': HORSEPOWER, PS: 75 * GRAVITY },
  magnetism: { 'T*': 1, 'ga*': 1e-4 },
  information: { 'bit*': 1, 'byte*': 8 },
  temperature: { 'K* kel*': 1, 'C cel': 1, 'F fah': 5 / 9, Rank: 5 / 9, Reau: 1.25 },
};

/** What each scale reads where water freezes. */
const FREEZING: Partial<Record<string, number>> = { K: 273.15, kel: 273.15, F: 32, fah: 32, Rank: 491.67 };

const DECIMAL_PREFIXES: Sizes = {
  Y: 1e24,
  Z: 1e21,
  E: 1e18,
  P: 1e15,
  T: 1e12,
  G: 1e9,
  M: 1e6,
  k: 1e3,
  h: 100,
  da: 10,
  e: 10,
  d: 0.1,
  c: 0.01,
  m: 1e-3,
  u: 1e-6,
  n: 1e-9,
  p: 1e-12,
  f: 1e-15,
  a: 1e-18,
  z: 1e-21,
  y: 1e-24,
};
const BINARY_PREFIXES = ['ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei', 'Zi', 'Yi'].map(
  (prefix, i) => [prefix, power(1024, i + 1)] as const,
);

interface Unit {
  readonly quantity: string;
  readonly size: number;
  readonly freezing: number;
}

function everyUnit(): Map<string, Unit> {
  const [plain, prefixed] = [new Map<string, Unit>(), new Map<string, Unit>()];
  const add = (quantity: string, sizes: Sizes, exponent = 1, endings = ['']): void => {
    const prefixes = [...Object.entries(DECIMAL_PREFIXES), ...(quantity === 'information' ? BINARY_PREFIXES : [])];
    for (const [spellings, size] of Object.entries(sizes)) {
      for (const spelling of spellings.split(' ').flatMap((stem) => endings.map((ending) => stem + ending))) {
        const name = spelling.replace('*', '');
        const scaled = (factor: number): Unit => ({
          quantity,
          size: power(factor * size, exponent),
          freezing: (FREEZING[name] ?? 0) / factor,
        });
        plain.set(name, scaled(1));
        if (name !== spelling) for (const [prefix, factor] of prefixes) prefixed.set(prefix + name, scaled(factor));
      }
    }
  };
  add('length', LENGTHS);
  add('area', LENGTHS, 2, ['2', '^2']);
  add('volume', LENGTHS, 3, ['3', '^3']);
  for (const [quantity, sizes] of Object.entries(QUANTITIES)) add(quantity, sizes);
  // "pc" is a parsec, and not a picocalorie.
  return new Map([...prefixed, ...plain]);
}

let known: Map<string, Unit> | undefined;

export const units: Family = {
  CONVERT: toolPak([toNumber, toTextOrError, toTextOrError], 3, (_, amount, ...names) => {
    const [from, to] = names.map((name) => (known ??= everyUnit()).get(name));
    if (!from || to?.quantity !== from.quantity) return NA;
    return ((amount - from.freezing) * from.size) / to.size + to.freezing;
  }),
};
