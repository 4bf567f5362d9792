/** How a function is described. */

export interface ParameterHelp {
  readonly name: string;
  readonly optional: boolean;
  /** The parameters so marked are neighbours, and may be given again as a set. */
  readonly repeats: boolean;
}

export interface FunctionHelp {
  readonly name: string;
  readonly family: string;
  readonly parameters: readonly ParameterHelp[];
  /** One sentence. */
  readonly summary: string;
}

/** By family, then by signature, as in `SUMIFS(sum_range, range…, criterion…)`. `[name]` may be left out. */
export type Descriptions = Readonly<Record<string, Readonly<Record<string, string>>>>;

export const describeFunctions = (descriptions: Descriptions): FunctionHelp[] =>
  Object.entries(descriptions).flatMap(([family, functions]) =>
    Object.entries(functions).map(([signature, summary]) => {
      const [name, ...written] = signature.split(/[(), ]+/).filter(Boolean);
      const parameters = written.map((parameter) => ({
        name: parameter.replace(/[[\]…]/g, ''),
        optional: parameter.startsWith('['),
        repeats: parameter.includes('…'),
      }));
      return { name: name!, family, parameters, summary };
    }),
  );

/** The place among the parameters of the argument at `index`, or -1 if there are too many arguments. */
export function parameterAt({ parameters }: FunctionHelp, index: number): number {
  const first = parameters.findIndex(({ repeats }) => repeats);
  if (first < 0 || index < first) return index < parameters.length ? index : -1;
  return first + ((index - first) % parameters.filter(({ repeats }) => repeats).length);
}
