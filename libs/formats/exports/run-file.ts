import { AttemptView, type Cost, type ResultFormat, type RunSummary, type UsageSummary } from '#contracts';
import { formatAmount, formatInterval, formatShare, type Language, UNKNOWN } from '#i18n';
import { metricValuesOf } from '#rules';
import { answerOf, byStep, expectationLines, judgesOf, labelOf, questionOf, reasonsOf } from './attempt-texts.ts';
import { type ExportedFile, fileOf, jsonlOf, tableOf, type FileChoice } from './file.ts';
import {
  type Cell,
  type Fact,
  type Items,
  mapped,
  NARROW,
  type SheetColumn,
  sheetOf,
  summarySheet,
  WIDE,
  type Words,
  wordsIn,
} from './sheet.ts';

type Row = AttemptView & { values: ReturnType<typeof metricValuesOf> };

/** Exports only what the views hold, so what the caller may not see is already gone. Each metric gets a column. */
export async function runFile(
  run: RunSummary,
  metrics: string[],
  attempts: Items<AttemptView>,
  { format, language }: FileChoice<ResultFormat>,
): Promise<ExportedFile> {
  const stem = `${run.service}-${run.testSet}-${run.id.slice(0, 8)}`;
  if (format === 'jsonl') return fileOf(stem, format, jsonlOf(mapped(attempts, (each) => AttemptView.parse(each))));

  const t = wordsIn(language);
  const rows = mapped(attempts, (attempt): Row => ({ values: metricValuesOf(attempt.scores), ...attempt }));
  const sheet = sheetOf(t, t('exports.run.name'), columnsOf(t, language, run, metrics), rows);
  const summary = summarySheet(t, [...factsOf(t, run), ...resultsOf(t, language, run)]);
  return fileOf(stem, format, tableOf([sheet, summary], run.counts.total, { format, language }));
}

function columnsOf(t: Words, language: Language, run: RunSummary, metrics: string[]): SheetColumn<Row>[] {
  const narrow = (heading: string, cell: (row: Row) => Cell): SheetColumn<Row> => ({ heading, width: NARROW, cell });
  const wide = (heading: string, cell: (row: Row) => Cell): SheetColumn<Row> => ({ heading, width: WIDE, cell });
  // As `formatCost`, which would translate the words around each amount anew.
  const [before, after] = t('format.estimated', { cost: '\0' }).split('\0');
  const costText = (cost: Cost): string =>
    cost.estimated ? `${before}${formatAmount(language, cost)}${after}` : formatAmount(language, cost);
  const costOf = (usage?: UsageSummary): Cell => {
    if (!usage?.calls) return undefined;
    return usage.costs.map(costText).join('\n') || UNKNOWN;
  };
  const usage = (role: 'answers' | 'judges'): SheetColumn<Row>[] => [
    narrow(t(`exports.run.${role}.input`), (row) => row.usage?.[role].inputTokens ?? undefined),
    narrow(t(`exports.run.${role}.output`), (row) => row.usage?.[role].outputTokens ?? undefined),
    narrow(t(`exports.run.${role}.cost`), (row) => costOf(row.usage?.[role])),
  ];

  return [
    narrow(t('exports.case'), (row) => row.case),
    ...(run.repetitions > 1 ? [narrow(t('exports.run.repetition'), (row) => row.repetition)] : []),
    narrow(t('exports.run.outcome'), (row) => t(`runs.outcome.${row.outcome}`)),
    wide(t('exports.question'), (row) => byStep(t, row, (step) => questionOf(t, step))),
    wide(t('exports.run.answer'), (row) => byStep(t, row, (step) => answerOf(t, step))),
    wide(t('exports.run.expected'), (row) => byStep(t, row, (step) => expectationLines(t, step))),
    wide(t('exports.run.reasons'), (row) => reasonsOf(t, row)),
    narrow(t('exports.judge'), (row) =>
      judgesOf(
        t,
        row.scores.flatMap(({ judge }) => judge ?? []),
      ),
    ),
    ...metrics.map((metric) => narrow(labelOf(t, metric), ({ values }) => rounded(values[metric]))),
    narrow(t('exports.split'), (row) => t(`exports.splits.${row.split}`)),
    narrow(t('exports.run.time'), (row) => Math.round(row.timings.answerMs) || undefined),
    ...(run.usage ? [...usage('answers'), ...usage('judges')] : []),
  ];
}

/** A score that is missing, or does not apply, is blank and never zero. */
function rounded(value: unknown): Cell {
  return typeof value === 'number' ? Number(value.toFixed(4)) : undefined;
}

export function factsOf(t: Words, run: RunSummary): Fact[] {
  return [
    [t('exports.summary.run'), run.id],
    [t('exports.summary.service'), run.service],
    [t('exports.summary.hash'), run.specHash],
    [
      t('exports.summary.test-set'),
      t('exports.summary.version', { name: run.testSet, n: run.provenance.testSetVersion }),
    ],
    [t('exports.summary.scope'), run.wholeTestSet ? undefined : t('exports.summary.some-cases')],
    [t('exports.summary.ended'), run.endedAt?.slice(0, 16).replace('T', ' ').concat(' UTC')],
    [t('exports.summary.state'), [t(`runs.state.${run.state}`), ...(run.stop ? [run.stop.message] : [])].join('. ')],
    [t('exports.judge'), judgesOf(t, run.judges)],
    [t('runs.outcome.passed'), t('exports.summary.passed', { passed: run.counts.passed, total: run.counts.total })],
  ];
}

function resultsOf(t: Words, language: Language, { counts, metrics }: RunSummary): Fact[] {
  return [
    ...(['failed', 'unscored', 'errored', 'cancelled'] as const).map((outcome): Fact => [
      t(`runs.outcome.${outcome}`),
      counts[outcome].toLocaleString(language),
    ]),
    ...Object.entries(metrics).map(([name, { n, missing, ...interval }]): Fact => {
      const figures = { share: formatShare(language, interval.estimate), interval: formatInterval(language, interval) };
      return [
        t('exports.summary.metric', { name: labelOf(t, name) }),
        t('exports.summary.result', { ...figures, n, missing }),
      ];
    }),
  ];
}
