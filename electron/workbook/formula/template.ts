/** Parses the text around a formula's references, once for all the formulas that share it. */
import { parse, tokenize, type AstExpression, type Token } from '@borgar/fx';
import { messageOf } from '../../api/refusal.ts';
import type { ArrayMode } from '../files/exchange.ts';
import { foldCase, fromNumber } from '../values/coercion.ts';
import { CellError, NAME, REF, type Scalar } from '../values/scalar.ts';
import { literal, type Expression } from './expression.ts';
import type { Meanings, SavedResult, Template } from './formula.ts';
import { parseStructured, replaceStructured } from './structured.ts';
import { missingOperator, syntaxFault } from './syntax-faults.ts';

export const MAX_FORMULA_LENGTH = 8192;
const MAX_NESTING = 128;
/** Evaluation recurses, and a chain such as A1+A2+A3 is as deep as it is long. */
const MAX_DEPTH = 2048;

/** The parser sees reference n as cell An. */
const PLACEHOLDERS = /^A(\d+)(?::A(\d+))?$/;
/** It sees the nth text with square brackets as a name, since it knows no optional parameters. */
const BRACKETED = '_bracketed.';

interface Context {
  readonly bracketed: readonly string[];
  /** Those that a LET or LAMBDA has brought into scope. */
  readonly variables: ReadonlySet<string>;
}

const bracketedAs = (name: string, { bracketed }: Context): string | undefined =>
  name.includes(BRACKETED) ? bracketed[Number(name.slice(name.lastIndexOf('.') + 1))] : undefined;

const declaring = (context: Context, names: readonly string[]): Context => ({
  ...context,
  variables: new Set([...context.variables, ...names]),
});

function convertName(name: string, context: Context): Expression {
  const written = bracketedAs(name, context);
  if (written === undefined)
    return context.variables.has(foldCase(name)) ? { type: 'variable', name: foldCase(name) } : { type: 'name', name };
  const structured = parseStructured(written);
  if (!structured) throw new Error(`${written} is no part of a table`);
  return structured;
}

function convertLambda(
  node: AstExpression & { type: 'LambdaExpression' },
  depth: number,
  context: Context,
): Expression {
  const optional = node.params.map(({ name }) => /^\[(.+)\]$/.exec(bracketedAs(name, context) ?? '')?.[1]);
  const parameters = node.params.map(({ name }, i) => foldCase(optional[i] ?? name));
  if (!node.body) throw new Error('a LAMBDA has no calculation');
  const body = convert(node.body, depth, declaring(context, parameters));
  return { type: 'lambda', parameters, required: optional.lastIndexOf(undefined) + 1, operands: [body] };
}

function convertLet(node: AstExpression & { type: 'LetExpression' }, depth: number, context: Context): Expression {
  const names = node.declarations.map(({ id }) => foldCase(id.name));
  const operands = [...node.declarations.map(({ init }) => init), node.body].map((operand, i) =>
    convert(operand, depth, declaring(context, names.slice(0, i))),
  );
  return { type: 'let', names, operands };
}

function convertReference(text: string): Expression {
  const [, first, second] = PLACEHOLDERS.exec(text) ?? [];
  if (first === undefined) return literal(text.includes('!') ? REF : NAME);
  const slot = (digits: string): Expression => ({ type: 'reference', slot: Number(digits) - 1 });
  return second === undefined ? slot(first) : { type: 'binary', operator: ':', operands: [slot(first), slot(second)] };
}

function constantOf(node: AstExpression): Scalar {
  if (node.type === 'ErrorLiteral') return CellError.of(node.value.toUpperCase()) ?? NAME;
  if (node.type !== 'Literal') return NAME;
  return typeof node.value === 'number' ? fromNumber(node.value) : node.value;
}

function convert(node: AstExpression | null, depth: number, context: Context): Expression {
  if (node === null) return { type: 'missing' };
  if (depth > MAX_DEPTH) throw new Error(`it chains more than ${MAX_DEPTH} operations`);
  const operands = 'arguments' in node ? node.arguments.map((operand) => convert(operand, depth + 1, context)) : [];
  switch (node.type) {
    case 'ArrayExpression':
      if (node.elements.some((row) => row.length !== node.elements[0]!.length)) {
        throw new Error('the rows of an array differ in length');
      }
      return { type: 'array', rows: node.elements.map((row) => row.map(constantOf)) };
    case 'ReferenceIdentifier':
      return node.kind === 'name' ? convertName(node.value, context) : convertReference(node.value);
    case 'LambdaExpression':
      return convertLambda(node, depth + 1, context);
    case 'LetExpression':
      return convertLet(node, depth + 1, context);
    case 'UnaryExpression':
      if (node.operator === '@') return { type: 'call', name: 'SINGLE', operands };
      if (node.operator === '#') return { type: 'call', name: 'ANCHORARRAY', operands };
      return { type: 'unary', operator: node.operator, operands: [operands[0]!] };
    case 'BinaryExpression':
      return { type: 'binary', operator: node.operator, operands: [operands[0]!, operands[1]!] };
    case 'CallExpression': {
      // The parser's types leave out that a LAMBDA can be called too.
      const { name } = node.callee as { name?: string };
      const callee =
        name === undefined
          ? convert(node.callee as unknown as AstExpression, depth + 1, context)
          : convertName(name, context);
      return callee.type === 'name' && name !== undefined
        ? { type: 'call', name, operands }
        : { type: 'apply', operands: [callee, ...operands] };
    }
    default:
      return literal(constantOf(node));
  }
}

/** Checks the brackets, and tells whether a plus or minus stands outside them all. */
function hasOuterSign(tokens: readonly Token[]): boolean {
  let depth = 0;
  let found = false;
  for (const { type, value } of tokens) {
    if (type !== 'operator') continue;
    depth += value === '(' ? 1 : value === ')' ? -1 : 0;
    if (depth > MAX_NESTING) throw new Error(`it nests more than ${MAX_NESTING} brackets`);
    if (depth < 0) throw new Error('a bracket is closed that was never opened');
    found ||= depth === 0 && (value === '+' || value === '-');
  }
  if (depth > 0) throw new Error('a closing bracket is missing');
  return found;
}

function parsePieces(pieces: readonly string[]): Expression {
  if (pieces.join('').length > MAX_FORMULA_LENGTH)
    throw new Error(`it is longer than ${MAX_FORMULA_LENGTH} characters`);
  const bracketed: string[] = [];
  const text = replaceStructured(
    pieces.reduce((before, piece, slot) => `${before}A${slot}${piece}`),
    (written) => BRACKETED + String(bracketed.push(written) - 1),
  );
  const tokens = tokenize(text);
  if (tokens.some((token) => token.unterminated)) throw new Error('a closing quotation mark is missing');
  const snaps = hasOuterSign(tokens);
  const gap = missingOperator(tokens);
  if (gap !== undefined) throw new Error(gap);
  let tree: AstExpression;
  try {
    tree = parse(tokens, { looseRefCalls: true });
  } catch (error) {
    throw new Error(syntaxFault(tokens), { cause: error });
  }
  const root = convert(tree, 1, { bracketed, variables: new Set() });
  return root.type === 'binary' && snaps && (root.operator === '+' || root.operator === '-')
    ? { ...root, snaps }
    : root;
}

export function parseTemplate(pieces: readonly string[], mode: ArrayMode, saved?: SavedResult): Template {
  if (saved) return { pieces, mode, expression: { type: 'array', rows: saved }, saved };
  try {
    return { pieces, mode, expression: parsePieces(pieces) };
  } catch (error) {
    return { pieces, mode, expression: literal(NAME), fault: messageOf(error) };
  }
}

export class Templates {
  readonly #known = new Map<string, Template>();

  /** Equal arguments give the same object. */
  get(pieces: readonly string[], mode: ArrayMode, saved?: SavedResult): Template {
    const key = JSON.stringify([mode, pieces, saved]);
    let template = this.#known.get(key);
    if (!template) this.#known.set(key, (template = parseTemplate(pieces, mode, saved)));
    return template;
  }

  /** The same template with these meanings, if there are any. */
  meaning(plain: Template, meanings: Meanings | undefined): Template {
    if (!meanings) return plain;
    const key = JSON.stringify([plain.mode, plain.pieces, plain.saved, meanings]);
    if (!this.#known.has(key)) this.#known.set(key, { ...plain, meanings });
    return this.#known.get(key)!;
  }

  /** Whether the text, in any case, is in a formula that has ever been here. */
  mention(text: string): boolean {
    const folded = foldCase(text);
    return this.#known.values().some(({ pieces }) => pieces.some((piece) => foldCase(piece).includes(folded)));
  }
}
