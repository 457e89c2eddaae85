/** What matters most comes first. */
export const OUTCOMES = ['survived', 'not reached', 'inconclusive', 'untried', 'no effect', 'caught'] as const;
export type RuleOutcome = (typeof OUTCOMES)[number];

export const MEANINGS: Record<RuleOutcome, { tone: 'bad' | 'warn' | 'plain' | 'good'; meaning: string }> = {
  survived: { tone: 'bad', meaning: 'the page looks different without it, and no test failed' },
  'not reached': { tone: 'bad', meaning: 'no test shows anything that it applies to' },
  inconclusive: { tone: 'warn', meaning: 'the tests gave no answer to trust' },
  untried: { tone: 'warn', meaning: 'the run stopped first' },
  'no effect': { tone: 'plain', meaning: 'nothing that the specs reach looks different without it' },
  caught: { tone: 'good', meaning: 'a test failed without it' },
};

export function isSettled({ outcome }: { outcome: RuleOutcome }): boolean {
  return outcome === 'caught' || outcome === 'no effect';
}
