/** A fault in what the user asked for or supplied. Its message is one plain sentence, shown as it is. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
