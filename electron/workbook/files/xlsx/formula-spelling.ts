/** Rewrites a formula between how people type it and how files spell it. */
import {
  isReference,
  parseStructRef,
  stringifyStructRef,
  stringifyTokens,
  tokenTypes,
  type Token,
} from '@borgar/fx/xlsx';
import { FUNCTIONS } from '../../functions/registry.ts';
import { FUNCTION_PREFIXES } from './function-prefixes.ts';

/** An open parenthesis or brace. */
interface Group {
  readonly callee: string | undefined;
  /** Whether it ends the operand of an `@`. */
  readonly endsSingle: boolean;
  /** The parameters of a LET or LAMBDA that are in scope so far, in upper case. */
  readonly parameters: Set<string>;
  /** A name that LET has declared, which comes into scope after its value. */
  declared?: string;
  argument: number;
}

class Speller {
  readonly #groups: Group[] = [];
  readonly #pieces: string[] = [];
  #callee: string | undefined;
  #inSingle = false;

  spell(tokens: readonly Token[]): string {
    const significant = tokens.filter(({ value }) => value.trim() !== '');
    let following = 0;
    for (const token of tokens) {
      if (token !== significant[following]) this.#pieces.push(token.value);
      else if (token.type === tokenTypes.OPERATOR) this.#operator(token.value, significant[++following]?.value);
      else this.#operand(token, significant[following - 1]?.value, significant[++following]?.value);
    }
    return this.#pieces.join('');
  }

  #operator(operator: string, next: string | undefined): void {
    const group = this.#groups.at(-1);
    if (operator === '@') {
      this.#inSingle = true;
      this.#pieces.push('_xlfn.SINGLE(');
    } else if (operator === '#') {
      this.#pieces.push(`_xlfn.ANCHORARRAY(${this.#pieces.pop() ?? ''})`);
      this.#endOperand(next);
    } else if (operator === '(' || operator === '{') {
      this.#groups.push({ callee: this.#callee, endsSingle: this.#inSingle, parameters: new Set(), argument: 0 });
      this.#callee = undefined;
      this.#inSingle = false;
      this.#pieces.push(operator);
    } else if (operator === ')' || operator === '}') {
      this.#inSingle = this.#groups.pop()?.endsSingle ?? false;
      this.#pieces.push(operator);
      this.#endOperand(next);
    } else {
      if (operator === ',' && group && ++group.argument % 2 === 0 && group.declared)
        group.parameters.add(group.declared);
      this.#pieces.push(operator);
    }
  }

  #operand(token: Token, previous: string | undefined, next: string | undefined): void {
    const isWholeArgument = (previous === '(' || previous === ',') && next === ',';
    this.#pieces.push(
      (isWholeArgument ? this.#declare(token) : undefined) ?? this.#use(token, previous === ',' && next === ')'),
    );
    if (token.type === tokenTypes.FUNCTION) this.#callee = token.value.toUpperCase();
    else this.#endOperand(next);
  }

  /** The spelling of a parameter where it is declared, or undefined if this is no such place. */
  #declare(token: Token): string | undefined {
    const group = this.#groups.at(-1);
    if (group?.callee === 'LET' && group.argument % 2 === 0) {
      group.declared = token.value.toUpperCase();
      return `_xlpm.${token.value}`;
    }
    if (group?.callee !== 'LAMBDA') return undefined;
    const optional = /^\[(.+)\]$/.exec(token.value)?.[1];
    group.parameters.add((optional ?? token.value).toUpperCase());
    return optional ? `_xlop.${optional}` : `_xlpm.${token.value}`;
  }

  #use(token: Token, isLastArgument: boolean): string {
    const name = token.value.toUpperCase();
    const prefix = token.type === tokenTypes.FUNCTION ? FUNCTION_PREFIXES.get(name) : undefined;
    if (prefix) return prefix + name;
    if (this.#groups.some(({ parameters }) => parameters.has(name))) return `_xlpm.${token.value}`;
    const takesLambda = isLastArgument && FUNCTIONS.get(this.#groups.at(-1)?.callee ?? '')?.lambdaArity !== undefined;
    if (takesLambda && token.type === tokenTypes.REF_NAMED && FUNCTIONS.has(name)) return `_xleta.${name}`;
    const column = isReference(token) && name.includes('[@') ? parseStructRef(token.value) : undefined;
    return column ? stringifyStructRef(column, { thisRow: true }) : token.value;
  }

  /** The range and spill operators bind tighter than `@`. */
  #endOperand(next: string | undefined): void {
    if (!this.#inSingle || next === ':' || next === '#') return;
    this.#inSingle = false;
    this.#pieces.push(')');
  }
}

/** Adds the prefixes of newer functions and of parameters, and turns the `@` and `#` operators into functions. */
export function spellForFile(tokens: readonly Token[]): string {
  // Around text that the tokenizer could not follow, a `#` or `@` may be no operator at all.
  if (tokens.some(({ type }) => type === tokenTypes.UNKNOWN)) return stringifyTokens([...tokens]);
  return new Speller().spell(tokens);
}

const QUOTED_SHEET = "'(?:[^']|'')*'";
const OPERATOR_CALL = new RegExp(
  String.raw`"[^"]*"|${QUOTED_SHEET}|(?<!:)_xlfn\.(ANCHORARRAY|SINGLE)\(((?:${QUOTED_SHEET})?[\p{L}\p{N}_.!$:#]+)\)(?![:#])`,
  'gu',
);

/** Turns the functions back into `@` and `#` where the operand is a plain reference. Elsewhere they work as they are. */
export function restoreOperators(text: string): string {
  if (!text.includes('_xlfn.')) return text;
  const restored = text.replace(OPERATOR_CALL, (match, name?: string, operand?: string) =>
    operand === undefined ? match : name === 'SINGLE' ? `@${operand}` : `${operand}#`,
  );
  return restored === text ? text : restoreOperators(restored);
}
