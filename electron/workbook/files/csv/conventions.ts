/**
 * Settles fields such as `1,234` and `01/02/2024` from the evidence of the rest of the file: first their own column,
 * then the other columns. Whatever has to be assumed is told to the user.
 */
import { cellName, columnName } from '../../../api/grid.ts';
import { quoted } from '../../../platform/file-faults.ts';
import { asText, readField } from './fields.ts';
import { CONVENTIONS, isFork, type Answer, type Convention, type Fork, type Reading } from './readings.ts';

/** Answers that the user has given, which outweigh the evidence. */
export type GivenConventions = { readonly [Name in Convention]?: (typeof CONVENTIONS)[Name][number] };

/** How many fields can be read under only the first answer, and under only the second. */
type Votes = [number, number];

const unanimous = ([first, second]: Votes): Answer | undefined =>
  first > 0 === second > 0 ? undefined : first > 0 ? 0 : 1;

class Evidence {
  readonly #file: Votes = [0, 0];
  readonly #columns = new Map<number, Votes>();

  vote(column: number, answer: Answer): void {
    let votes = this.#columns.get(column);
    if (!votes) this.#columns.set(column, (votes = [0, 0]));
    votes[answer]++;
    this.#file[answer]++;
  }

  /** What all the columns agree on. */
  get answer(): Answer | undefined {
    return unanimous(this.#file);
  }

  get isEmpty(): boolean {
    return this.#columns.size === 0;
  }

  /** Undefined when there is no evidence, or it conflicts. */
  answerFor(column: number): Answer | undefined {
    return unanimous(this.#columns.get(column) ?? this.#file);
  }

  conflictsIn(column: number): boolean {
    return this.#columns.has(column) && this.answerFor(column) === undefined;
  }
}

export class Conventions {
  /** The first date that was kept as text for want of an order. */
  ambiguousDate: string | undefined;
  readonly #delimiter: string;
  readonly #given: GivenConventions;
  readonly #evidence = { decimalMark: new Evidence(), dateOrder: new Evidence() };
  /** The conventions that some surveyed field needs an answer to. */
  readonly #asked = new Set<Convention>();
  /** One sentence on each topic, about the first field that raised it. */
  readonly #notes = new Map<string, string>();

  constructor(delimiter: string, given: GivenConventions) {
    this.#delimiter = delimiter;
    this.#given = given;
  }

  /** Whether a field that was surveyed is still waiting for evidence. */
  get needsEvidence(): boolean {
    return this.#asked.values().some((convention) => this.#evidence[convention].isEmpty);
  }

  /** The answers that the fields so far were read by, where those agree. */
  get followed(): GivenConventions {
    const { decimalMark, dateOrder } = this.#evidence;
    return {
      decimalMark: decimalMark.answer === undefined ? undefined : CONVENTIONS.decimalMark[decimalMark.answer],
      dateOrder: dateOrder.answer === undefined ? undefined : CONVENTIONS.dateOrder[dateOrder.answer],
    };
  }

  get notes(): Iterable<string> {
    return this.#notes.values();
  }

  survey(column: number, field: string): void {
    const meaning = readField(field);
    if (!isFork(meaning)) return;
    const { convention, readings } = meaning;
    if (!readings[0] || !readings[1]) this.#evidence[convention].vote(column, readings[0] ? 0 : 1);
    else if (!this.#given[convention] && !this.#isOrdinaryDecimal(meaning, field)) this.#asked.add(convention);
  }

  read(row: number, column: number, field: string): Reading {
    const meaning = readField(field);
    if (!isFork(meaning)) return meaning;
    const { convention, readings } = meaning;
    const example = () => `${quoted(field.trim())} in ${cellName(row, column)}`;
    const answer = readings[0] && readings[1] ? this.#settle(meaning, column, field) : readings[0] ? 0 : 1;
    if (answer === undefined) return this.#assume(meaning, field, example);

    // Settled fields vote too, so that it shows when a later row contradicts how they were read.
    const evidence = this.#evidence[convention];
    evidence.vote(column, answer);
    if (evidence.conflictsIn(column)) {
      const mixture = convention === 'dateOrder' ? 'day-first and month-first dates' : 'decimal points and commas';
      this.#note(mixture, () => `Column ${columnName(column)} mixes ${mixture}, so check how it was read.`);
    } else if (convention === 'decimalMark' && answer === 1 && this.#delimiter === ',') {
      this.#note('list', () => `Fields such as ${example()} were read as numbers with a decimal comma.`);
    }
    return readings[answer]!;
  }

  #settle(meaning: Fork, column: number, field: string): Answer | undefined {
    const { convention } = meaning;
    const given = this.#given[convention];
    if (given) return given === CONVENTIONS[convention][0] ? 0 : 1;
    return this.#evidence[convention].answerFor(column) ?? (this.#isOrdinaryDecimal(meaning, field) ? 0 : undefined);
  }

  /** In a file that is separated by commas, `1.234` is just a decimal unless something shows otherwise. */
  #isOrdinaryDecimal({ convention }: Fork, field: string): boolean {
    return convention === 'decimalMark' && this.#delimiter === ',' && field.includes('.');
  }

  #assume({ convention, readings }: Fork, field: string, example: () => string): Reading {
    if (convention === 'dateOrder') {
      this.ambiguousDate ??= field.trim();
      const doubt = 'the file does not show whether the day or the month comes first';
      this.#note('dates', () => `Dates such as ${example()} were kept as text, because ${doubt}.`);
      return asText(field);
    }
    const mark = field.includes(',') ? 'comma' : 'point';
    // Semicolons separate the fields in the countries where commas are taken for decimals.
    const isDecimalComma = mark === 'comma' && this.#delimiter === ';';
    const role = mark === 'point' || isDecimalComma ? 'the decimal mark' : 'a thousands separator';
    this.#note(mark, () => `Numbers such as ${example()} can be read in two ways; the ${mark} was taken for ${role}.`);
    return readings[isDecimalComma ? 1 : 0]!;
  }

  #note(topic: string, sentence: () => string): void {
    if (!this.#notes.has(topic)) this.#notes.set(topic, sentence());
  }
}
