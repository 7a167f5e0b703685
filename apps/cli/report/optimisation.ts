import { diffArrays } from 'diff';
import type { OptimisationView } from '#contracts';
import { formatAmount, formatCost, UNKNOWN } from '#i18n';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';

export function optimisationLines(terminal: Terminal, optimisation: OptimisationView): string[] {
  const { id, message, notes, simulated, decision, change, holdout, trials, usage, maxCost } = optimisation;
  const { language } = terminal;
  const section = (title: string, lines: string[]): string[] => [
    '',
    terminal.styled('bold', title),
    ...lines.map((line) => `  ${plainText(line)}`),
  ];
  const flips = (['improved', 'regressed'] as const).flatMap((way) =>
    holdout
      ? [
          terminal.text(`optimiser.${way}`, { cases: holdout.counts[way] }),
          ...holdout[way].map((each) => `- ${each.case}`),
        ]
      : [],
  );
  const tried = trials.flatMap(({ round, run, chosen }, number) => {
    const name = terminal.text(round === 0 ? 'optimiser.draft' : 'optimiser.candidate', { number, round });
    const result = run && terminal.text('portal.passed-of', { ...run.counts });
    return result ? `${name}: ${result}${chosen ? `. ${terminal.text('optimiser.chosen')}` : ''}` : [];
  });
  const cost = usage?.total.costs.map((each) => formatCost(language, each)).join(', ') || UNKNOWN;
  return [
    plainText(id),
    terminal.styled('bold', plainText(message)),
    ...(simulated ? [terminal.text('portal.simulated.model')] : []),
    ...(decision
      ? [terminal.text(`optimiser.${decision.approved ? 'approved' : 'rejected'}`, { actor: decision.actor })]
      : []),
    ...notes.map((note) => plainText(note.message)),
    ...(change ? section(terminal.text('optimiser.change'), diffOf(change.before, change.after)) : []),
    ...(change
      ? section(terminal.text('optimiser.reasons'), change.reasons ?? [terminal.text('optimiser.no-reasons')])
      : []),
    ...(holdout ? section(terminal.text('optimiser.holdout'), [holdout.difference.message, ...flips]) : []),
    ...(tried.length > 0 ? section(terminal.text('optimiser.trials'), tried) : []),
    ...(usage ? ['', terminal.text('optimiser.cost', { cost })] : []),
    ...(maxCost ? [terminal.text('optimiser.budget', { amount: formatAmount(language, maxCost) })] : []),
  ];
}

function diffOf(before: string, after: string): string[] {
  return diffArrays(before.split('\n'), after.split('\n')).flatMap(({ value, added, removed }) =>
    value.map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
  );
}
