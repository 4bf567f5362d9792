/**
 * Translates the names in formulas between what people write and what the document stores, as binding.ts does their
 * references. A stored word means the definition whose key it is, unless its template's `meanings` give another's id.
 */
import type { Template } from '../formula/formula.ts';
import { quoteSheet } from '../formula/printer.ts';
import { replaceWords, type Word } from '../formula/words.ts';
import { FUNCTIONS } from '../functions/registry.ts';
import { foldCase } from '../values/coercion.ts';
import { idOfTable, type DefinedName } from './definitions.ts';
import type { Document } from './document.ts';
import type { Definition, Namespace } from './namespace.ts';

/** The meaning of a word that named nothing when it was written. It reads whatever comes to have that name. */
const NOTHING = '';

/** With its `!` it is never a property of every object, as `constructor` and `__proto__` are. */
const entryOf = ({ sheetName, name, hasBrackets }: Word): string =>
  foldCase(`${sheetName ?? ''}!${name}${hasBrackets ? '[]' : ''}`);

type Translations = Map<number, Map<Template, Template>>;

export class Spelling {
  readonly #document: Document;
  readonly #namespace: Namespace;
  readonly #shown: Translations = new Map();
  readonly #stored: Translations = new Map();
  #names: ReadonlyMap<string, DefinedName> | undefined;

  constructor(document: Document, namespace: Namespace) {
    this.#document = document;
    this.#namespace = namespace;
  }

  /** By id, as people see them. */
  get names(): ReadonlyMap<string, DefinedName> {
    return (this.#names ??= new Map(
      Array.from(this.#document.definitions.names, ([id, { content }]) => {
        const { scope, formula } = content;
        const shown = formula && { ...formula, template: this.#document.shownTemplate(formula.template, scope ?? 0) };
        return [id, { scope, name: this.#namespace.withId(id)!.name, formula: shown }];
      }),
    ));
  }

  /** A stored template of that sheet, with each name as it is now. */
  shown(template: Template, sheet: number): Template {
    return this.#remembering(this.#shown, template, sheet, ({ pieces, mode, saved, meanings = {} }) => {
      const respell = (word: Word): string | undefined => {
        const id = meanings[entryOf(word)];
        const meant = id === undefined ? this.#keyedBy(word, sheet) : this.#namespace.withId(id);
        return meant && this.#spell(meant, word);
      };
      const spelled = pieces.map((piece) => replaceWords(piece, respell));
      const isSame = !template.meanings && spelled.every((piece, i) => piece === pieces[i]);
      return isSame ? template : this.#document.templates.get(spelled, mode, saved);
    });
  }

  /** What to store for a template that is written on that sheet now. One that has meanings is ready as it is. */
  stored(template: Template, sheet: number): Template {
    return template.meanings
      ? template
      : this.#remembering(this.#stored, template, sheet, () => this.#withMeanings(template, sheet));
  }

  /** The template to store so that its words read the definition `id` which would, once that has the name. */
  adopting(template: Template, sheet: number, { id, name, scope }: Pick<Definition, 'id' | 'name' | 'scope'>) {
    const own = scope === undefined ? idOfTable(name) : this.#document.definitions.idOfName(scope, name);
    const adopted = this.#withMeanings(template, sheet, (candidate) => (candidate === own ? id : undefined));
    return adopted === this.stored(template, sheet) ? undefined : adopted;
  }

  #withMeanings(template: Template, sheet: number, coming?: (candidate: string) => string | undefined): Template {
    const meanings = new Map<string, string>();
    const note = (word: Word): undefined => {
      const ids = this.#candidates(word, sheet).map((each) => coming?.(each) ?? this.#namespace.called(each)?.id);
      const id = ids.find((each) => each !== undefined);
      if (id !== this.#keyedBy(word, sheet)?.id) meanings.set(entryOf(word), id ?? NOTHING);
    };
    for (const piece of template.pieces) replaceWords(piece, note);
    return meanings.size > 0 ? this.#document.templates.meaning(template, Object.fromEntries(meanings)) : template;
  }

  #remembering(known: Translations, template: Template, sheet: number, translate: (from: Template) => Template) {
    if (!known.has(sheet)) known.set(sheet, new Map());
    const onSheet = known.get(sheet)!;
    if (!onSheet.has(template)) onSheet.set(template, translate(template));
    return onSheet.get(template)!;
  }

  /** The ids under which a word is looked up, in turn. */
  #candidates({ name, sheetName, isCalled, hasBrackets }: Word, own: number): string[] {
    const { definitions, findSheet } = this.#document;
    const sheet = sheetName === undefined ? own : findSheet(sheetName);
    if (sheet === undefined || (isCalled && FUNCTIONS.has(name))) return [];
    const scopes = hasBrackets ? [] : [sheet, null];
    return [...scopes.map((scope) => definitions.idOfName(scope, name)), idOfTable(name)];
  }

  #keyedBy(word: Word, sheet: number): Definition | undefined {
    const found = this.#candidates(word, sheet).flatMap((id) => this.#namespace.withId(id) ?? []);
    return found.find(({ exists }) => exists) ?? found[0];
  }

  #spell({ name, scope, isOriginal }: Definition, word: Word): string | undefined {
    const sheetName = word.sheetName && (this.#document.sheetNames.get(scope ?? 0) ?? word.sheetName);
    const isSame = foldCase(`${sheetName}!${name}`) === foldCase(`${word.sheetName}!${word.name}`);
    if (isOriginal && isSame) return undefined;
    return (sheetName ? `${quoteSheet(sheetName)}!` : '') + (word.isCalled ? name.toUpperCase() : name);
  }
}
