/** paintproof could not do the job (exit status 2). The message names the cause, then the fix. */
export class Refusal extends Error {
  constructor(cause: string, fix?: string) {
    super(fix === undefined ? cause : `${cause}\n${fix}`);
    this.name = 'Refusal';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** The exit status after Ctrl-C. */
export const INTERRUPTED = 130;
