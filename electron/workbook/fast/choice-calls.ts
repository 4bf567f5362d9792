/** Bytecode for the functions that choose among their arguments. All the arguments are worked out. */
import { RELATIONS } from '../values/coercion.ts';
import { NA } from '../values/scalar.ts';
import type { Compiler, Emit } from './compiler.ts';

/** Nested IFs, each closed once what follows all their conditions is on the stack. */
function closeIfs({ out }: Compiler, count: number): void {
  for (let open = count; open > 0; open--) out.emit('If', 3);
}

export const CHOICE_CALLS: ReadonlyMap<string, Emit> = new Map(
  Object.entries<Emit>({
    IF(compiler, operands) {
      compiler.values(operands);
      if (operands.length === 2) compiler.out.constant(false);
      closeIfs(compiler, 1);
    },
    IFERROR(compiler, operands) {
      compiler.values(operands);
      compiler.out.emit('IfError', 2);
    },
    IFNA(compiler, operands) {
      compiler.values(operands);
      compiler.out.call('IfNotAvailable', 2);
    },
    CHOOSE(compiler, operands) {
      compiler.values(operands);
      compiler.out.call('Choose', operands.length);
    },
    IFS(compiler, operands) {
      const cases = Math.floor(operands.length / 2);
      compiler.values(operands.slice(0, 2 * cases));
      compiler.out.constant(NA);
      closeIfs(compiler, cases);
    },
    SWITCH(compiler, [subject, ...rest]) {
      const cases = Math.floor(rest.length / 2);
      for (let i = 0; i < cases; i++) {
        compiler.values([subject!, rest[2 * i]!]);
        compiler.out.emit('Compare', 2, RELATIONS['=']);
        compiler.value(rest[2 * i + 1]);
      }
      if (rest.length > 2 * cases) compiler.value(rest.at(-1));
      else compiler.out.constant(NA);
      closeIfs(compiler, cases);
    },
  }),
);
