/**
 * Makes every spoiled call of one export of the addon, and prints what it found. It is a process of its own, which
 * notes each call in a file first, so that a crash can be named. Usage: `node walk.ts EXPORT FILE`.
 */
import { openSync, writeSync } from 'node:fs';
import { addon, isGpuUnavailable } from '../../../electron/addon/addon.ts';
import { Random } from '../../../electron/workbook/numeric/random.ts';
import { OF_EACH_TYPE, ofMembers, type Spoiled } from './spoiling.ts';
import { OPTIONAL, RECIPES } from './valid-calls.ts';

const [name, journalPath] = process.argv.slice(2) as [string, string];
const journal = openSync(journalPath, 'w');
const exports = addon() as unknown as Record<string, new (...args: unknown[]) => object>;
const subject = exports[name]!;
const recipe = RECIPES[name] ?? { args: [] };
const random = new Random(1);
const findings = { calls: 0, complaints: [] as string[] };

const membersOf = (type: { prototype: object }) =>
  Object.entries(Object.getOwnPropertyDescriptors(type.prototype))
    .filter(([key]) => key !== 'constructor')
    .map(([key, { value, get }]) => [key, value ?? get] as const);
const isClass = (type: { prototype: object }) => membersOf(type).length > 0;
const validArgs = (method: string) => structuredClone(recipe.methods?.[method] ?? []);

/** What it threw, if anything. */
async function attempt(label: string, call: () => unknown): Promise<unknown> {
  writeSync(journal, label.padEnd(200), 0);
  findings.calls++;
  try {
    await call();
    return undefined;
  } catch (error) {
    return error;
  }
}

async function mustWork(label: string, call: () => unknown): Promise<boolean> {
  const error = await attempt(label, call);
  if (error && !isGpuUnavailable(error)) findings.complaints.push(`${label} has no valid call: ${error as Error}`);
  return !error;
}

async function mustThrow(label: string, call: () => unknown): Promise<void> {
  if (!(await attempt(label, call)) && !OPTIONAL.test(label)) findings.complaints.push(`${label} was accepted`);
}

function* spoiledCalls(args: unknown[]): Generator<Spoiled> {
  for (const spoiled of ofMembers(args, random)) yield { ...spoiled, label: spoiled.label.slice(1) };
  for (let count = 0; count < args.length; count++) {
    yield { label: `${count} = missing`, value: args.slice(0, count), isWrong: true };
  }
  yield { label: 'with more', value: [...args, ...Object.values(OF_EACH_TYPE)], isWrong: false };
}

async function walkCalls(place: string, args: unknown[], call: (args: unknown[]) => unknown): Promise<boolean> {
  const works = await mustWork(place, () => call(structuredClone(args)));
  for (const { label, value, isWrong } of spoiledCalls(args)) {
    await (isWrong ? mustThrow : attempt)(`${place} ${label}`, () => call(value as unknown[]));
  }
  return works;
}

/** A call that was wrongly let through may do its harm only later, so the object is used again whatever happens. */
async function using(args: unknown[], use: (object) => unknown): Promise<void> {
  const object: { close?(): void } = new subject(...args);
  try {
    await use(object);
  } finally {
    await Promise.try(() => recipe.finish?.(object)).catch(() => {});
    object.close?.();
  }
}

async function exercise(object): Promise<void> {
  await Promise.try(() => recipe.prepare?.(object)).catch(() => {});
  for (const [key, member] of membersOf(subject).filter(([key]) => key !== 'close')) {
    await Promise.try(() => member.apply(object, validArgs(key))).catch(() => {});
  }
}

function strangers(): [string, unknown][] {
  const others = Object.entries(exports).filter(([, type]) => type !== subject && isClass(type));
  const made = others.flatMap(([other, type]): [string, unknown][] => {
    try {
      return [[other, new type(...RECIPES[other]!.args)]];
    } catch {
      return [];
    }
  });
  return [...made, ...Object.entries(OF_EACH_TYPE), ['an heir', Object.create(subject.prototype)]];
}

async function walkClass(): Promise<void> {
  await mustThrow(`${name} without new`, () => Reflect.apply(subject, undefined, recipe.args));
  const canBeMade = await walkCalls(name, recipe.args, (args) => using(args, exercise));
  const others = strangers();
  for (const [key, member] of membersOf(subject)) {
    const place = `${name}.${key}`;
    for (const [label, other] of others)
      await mustThrow(`${place} on ${label}`, () => member.apply(other, validArgs(key)));
    if (!canBeMade) continue;

    const prepared = (use: (object) => unknown) =>
      using(recipe.args, (object) => (recipe.prepare?.(object), use(object)));
    await walkCalls(place, validArgs(key), (args) => prepared((object) => member.apply(object, args)));
    if (!('close' in subject.prototype)) continue;
    const afterClose = () => prepared((object) => (object.close(), member.apply(object, validArgs(key))));
    // Asking something that has stopped to stop does no harm.
    await (['close', 'interrupt'].includes(key) ? mustWork : mustThrow)(`${place} after close`, afterClose);
  }
}

if (isClass(subject)) await walkClass();
else await walkCalls(name, recipe.args, (args) => Reflect.apply(subject, undefined, args));
console.log(JSON.stringify(findings));
