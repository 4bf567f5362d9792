/** Parses the text around a formula's references, once for all the formulas that share it. */
import { parse, tokenize, type AstExpression, type Token } from '@borgar/fx';
import { messageOf } from '../../api/refusal.ts';
import type { ArrayMode } from '../files/exchange.ts';
import { fromNumber } from '../values/coercion.ts';
import { CellError, NAME, REF, type Scalar } from '../values/scalar.ts';
import { literal, type Expression } from './expression.ts';
import type { Template } from './formula.ts';

export const MAX_FORMULA_LENGTH = 8192;
const MAX_NESTING = 128;
/** Evaluation recurses, and a chain such as A1+A2+A3 is as deep as it is long. */
const MAX_DEPTH = 2048;

/** The parser sees reference n as cell An. */
const PLACEHOLDERS = /^A(\d+)(?::A(\d+))?$/;

function convertReference(text: string, isName: boolean): Expression {
  const [, first, second] = PLACEHOLDERS.exec(text) ?? [];
  if (first === undefined) return isName ? { type: 'name', name: text } : literal(text.includes('!') ? REF : NAME);
  const slot = (digits: string): Expression => ({ type: 'reference', slot: Number(digits) - 1 });
  return second === undefined ? slot(first) : { type: 'binary', operator: ':', operands: [slot(first), slot(second)] };
}

function constantOf(node: AstExpression): Scalar {
  if (node.type === 'ErrorLiteral') return CellError.of(node.value.toUpperCase()) ?? NAME;
  if (node.type !== 'Literal') return NAME;
  return typeof node.value === 'number' ? fromNumber(node.value) : node.value;
}

function convert(node: AstExpression | null, depth: number): Expression {
  if (node === null) return { type: 'missing' };
  if (depth > MAX_DEPTH) throw new Error(`it chains more than ${MAX_DEPTH} operations`);
  const operands = 'arguments' in node ? node.arguments.map((operand) => convert(operand, depth + 1)) : [];
  switch (node.type) {
    case 'ArrayExpression':
      if (node.elements.some((row) => row.length !== node.elements[0]!.length)) {
        throw new Error('the rows of an array differ in length');
      }
      return { type: 'array', rows: node.elements.map((row) => row.map(constantOf)) };
    case 'ReferenceIdentifier':
      return convertReference(node.value, node.kind === 'name');
    case 'UnaryExpression':
      if (node.operator === '@') return { type: 'call', name: 'SINGLE', operands };
      if (node.operator === '#') return { type: 'call', name: 'ANCHORARRAY', operands };
      return { type: 'unary', operator: node.operator, operands: [operands[0]!] };
    case 'BinaryExpression':
      return { type: 'binary', operator: node.operator, operands: [operands[0]!, operands[1]!] };
    case 'CallExpression': {
      // The parser's types leave out that a LAMBDA can be called too.
      const { name } = node.callee as { name?: string };
      return name === undefined ? literal(NAME) : { type: 'call', name, operands };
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
  const text = pieces.reduce((before, piece, slot) => `${before}A${slot}${piece}`);
  const tokens = tokenize(text);
  if (tokens.some((token) => token.unterminated)) throw new Error('a closing quotation mark is missing');
  const snaps = hasOuterSign(tokens);
  let tree: AstExpression;
  try {
    tree = parse(tokens, { looseRefCalls: true });
  } catch (error) {
    const offset = error instanceof Error && 'sourceOffset' in error ? Number(error.sourceOffset) : text.length;
    const rest = text
      .slice(offset)
      .replace(/\bA\d+\b.*/s, '')
      .slice(0, 12);
    const where =
      offset >= text.length ? 'it ends too soon' : rest ? `"${rest}" is out of place` : 'an operator is missing';
    throw new Error(where, { cause: error });
  }
  const root = convert(tree, 1);
  return root.type === 'binary' && snaps && (root.operator === '+' || root.operator === '-')
    ? { ...root, snaps }
    : root;
}

export class Templates {
  readonly #known = new Map<string, Template>();

  /** Equal arguments give the same object. */
  get(pieces: readonly string[], mode: ArrayMode): Template {
    const key = JSON.stringify([mode, pieces]);
    let template = this.#known.get(key);
    if (!template) {
      try {
        template = { pieces, mode, expression: parsePieces(pieces) };
      } catch (error) {
        template = { pieces, mode, expression: literal(NAME), fault: messageOf(error) };
      }
      this.#known.set(key, template);
    }
    return template;
  }
}
