import type { Outcome, RunSummary } from '#contracts';
import { itemsOf } from '#formats';
import type { AttemptReader, ShownAttempt } from '../content/shown-attempts.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { describeAttempt } from './attempt.ts';

const MOST_OF_AN_OUTCOME = 10;

const STYLES: Record<Outcome, Style> = {
  passed: 'green',
  failed: 'red',
  errored: 'yellow',
  unscored: 'yellow',
  cancelled: 'dim',
};

export function everyAttemptOf(read: AttemptReader): AsyncGenerator<ShownAttempt> {
  return itemsOf((cursor) => read({ cursor, limit: 1000 }));
}

/** The first attempts of each outcome that needs a look, and how many more there are. */
export async function* firstProblemsOf(
  { counts }: RunSummary,
  read: AttemptReader,
): AsyncGenerator<{ outcome: Outcome; attempts: ShownAttempt[]; more: number }> {
  for (const outcome of ['failed', 'errored', 'unscored'] as const) {
    if (counts[outcome] === 0) continue;
    const { items } = await read({ outcome, limit: MOST_OF_AN_OUTCOME });
    yield { outcome, attempts: items, more: counts[outcome] - items.length };
  }
}

/** The first problems, with excerpts. With `all`, every attempt in full. */
export async function* attemptLines(
  terminal: Terminal,
  run: RunSummary,
  read: AttemptReader,
  { all }: { all: boolean },
): AsyncGenerator<string[]> {
  let isFirst = true;
  const linesOf = (attempt: ShownAttempt): string[] => {
    const { title, reasons, exchanges } = describeAttempt(terminal, run, attempt, { all });
    const gap = isFirst || exchanges.length > 0 ? [''] : [];
    isFirst = false;
    return [
      ...gap,
      `${outcomeLabel(terminal, attempt.outcome)} ${terminal.styled('bold', title)}`,
      ...reasons.map((reason) => `  ${reason}`),
      ...exchanges.map((line) => `  ${terminal.styled('dim', line)}`),
    ];
  };
  if (all) {
    for await (const attempt of everyAttemptOf(read)) yield linesOf(attempt);
    return;
  }
  for await (const { outcome, attempts, more } of firstProblemsOf(run, read)) {
    yield attempts.flatMap(linesOf);
    if (more > 0) yield ['', `${outcomeLabel(terminal, outcome)} ${terminal.text('cli.cases.more', { n: more })}`];
  }
}

function outcomeLabel(terminal: Terminal, outcome: Outcome): string {
  return terminal.styled(STYLES[outcome], `${terminal.text(`runs.outcome.${outcome}`)}:`);
}
