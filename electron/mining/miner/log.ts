/** A miner's log, on stderr. */

export const LOG_LEVELS = ['error', 'warn', 'info', 'debug', 'trace'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export type Log = (level: LogLevel, message: string) => void;

const MAX_LINE_LENGTH = 1000;

/** A message may quote the coordinator, so it is searched for the token, and kept to one short line. */
export function stderrLog(finest: LogLevel, token?: string): Log {
  return (level, message) => {
    if (LOG_LEVELS.indexOf(level) > LOG_LEVELS.indexOf(finest)) return;
    const line = (token ? message.replaceAll(token, '[token]') : message).slice(0, MAX_LINE_LENGTH);
    console.error(`${new Date().toISOString()} ${level.padEnd(5)} ${line.replace(/\p{Cc}+/gu, ' ')}`);
  };
}
