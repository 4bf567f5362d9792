/** The functions that hand on some of their arguments, whole or in part, without looking at the values. */

export interface Carrier {
  carries(place: number): boolean;
  /** Whether it picks one of those arguments, element by element if it is given arrays. */
  readonly chooses?: boolean;
}

const at = (...places: number[]): Carrier => ({ carries: (place) => places.includes(place) });
const choosing = (carries: Carrier['carries']): Carrier => ({ carries, chooses: true });

const OF_FIRST =
  /^(?:INDEX|OFFSET|SINGLE|ANCHORARRAY|ROWS|COLUMNS|TRANSPOSE|TAKE|DROP|CHOOSEROWS|CHOOSECOLS|WRAPROWS|WRAPCOLS|EXPAND|FILTER|SORTBY)$/;

/** `count` is that of the call's arguments. A lookup's keys are watched all the same, as it reads them apart. */
export function carrierOf(name: string, count: number): Carrier | undefined {
  switch (name) {
    case 'IF':
    case 'CHOOSE':
      return choosing((place) => place > 0);
    case 'IFS':
      return choosing((place) => place % 2 === 1);
    case 'SWITCH':
      return choosing((place) => place > 0 && (place % 2 === 0 || place === count - 1));
    case 'VLOOKUP':
    case 'HLOOKUP':
      return at(1);
    case 'LOOKUP':
      return at(1, 2);
    case 'XLOOKUP':
      return at(2);
    case 'HSTACK':
    case 'VSTACK':
      return { carries: () => true };
    default:
      return OF_FIRST.test(name) ? at(0) : undefined;
  }
}
