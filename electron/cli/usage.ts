/** How the command line describes itself, and complains of being misused. */
import type { Command } from 'commander';
import { printable } from './output.ts';

const HELP_GROUPS = {
  'Workbooks:': ['recalc', 'edit', 'merge', 'serve', 'checkpoints', 'compact', 'waits'],
  'Searches:': ['optimize', 'solve', 'cover', 'jobs', 'worker'],
  'Mining:': ['mine', 'miners', 'soak', 'compete'],
  'This machine:': ['devices', 'diagnostics', 'probe', 'selftest', 'bench'],
};

/** Commander words its complaints as "error: what. Why.", with any suggestion on a second line. */
export const asSentence = (complaint: string): string =>
  printable(complaint.trim().replace('\n(Did', ' (did'))
    // The argument that it repeats may be a URL with a password.
    .replace(/:\/\/\S*@/, '://')
    .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    .replace(/\. ([A-Z])/, (_, first: string) => `: ${first.toLowerCase()}`)
    .replace(/\.?$/, '.');

export function groupHelp(program: Command): void {
  for (const [heading, names] of Object.entries(HELP_GROUPS)) {
    for (const command of program.commands) if (names.includes(command.name())) command.helpGroup(heading);
  }
  program.commandsGroup('Help:').helpCommand(true);
}

/** A group with a default command would take a mistyped one for an argument of that. */
export function refuseStrayWords(program: Command): void {
  for (const group of program.commands) {
    group.hook('preSubcommand', (_, chosen) => {
      const [word = chosen.name()] = group.args;
      if (word === chosen.name() || word.startsWith('-')) return;
      const names = group.commands.map((command) => command.name()).join(', ');
      group.error(`error: unknown command '${word}': ${group.name()} has ${names}`);
    });
  }
}
