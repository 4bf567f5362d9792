/** How a miner ends. A coordinator reads the code to decide whether to start another. */
import { Refusal } from '../../api/refusal.ts';

export const ExitCode = { usage: 64, beyondSolver: 65, noDevice: 69, fault: 70, token: 77 } as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

export class MinerExit extends Refusal {
  readonly code: ExitCode;

  constructor(code: ExitCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Gives the exit code to any refusal of `work`. */
export function refusingWith<T>(code: ExitCode, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new MinerExit(code, error.message) : error;
  }
}
