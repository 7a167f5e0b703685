import type { AttemptView, Expected, ScoreView } from '#contracts';
import type { Message } from '#i18n';
import {
  callText,
  describePause,
  describeReply,
  describeTools,
  evaluatorLabel,
  outputOf,
  repeatsNotSent,
  saidIn,
  scoreLabel,
} from '#rules';
import { listOf, type Words } from './sheet.ts';

type Step = NonNullable<AttemptView['steps']>[number];

function inWords(t: Words, { code, params }: Message): string {
  return t(code, params);
}

export function labelOf(t: Words, evaluator: string): string {
  return inWords(t, evaluatorLabel(evaluator));
}

export function judgesOf(t: Words, judges: { model: string; simulated: boolean }[]): string {
  const names = judges.map(({ model, simulated }) => (simulated ? t('exports.simulated', { model }) : model));
  return [...new Set(names)].join('\n');
}

/** An attempt has one row, so the steps of a conversation are numbered within each cell. */
export function byStep(t: Words, { steps = [] }: AttemptView, text: (step: Step) => string | undefined): string {
  const texts = steps.map((step, index) => {
    const own = text(step);
    return own && steps.length > 1 ? `${t('exports.step', { n: index + 1 })}: ${own}` : own;
  });
  return texts.filter(Boolean).join('\n\n');
}

export function questionOf(t: Words, { input, reply, newSession }: Step): string {
  if (reply) return `${t('exports.reply')} ${inWords(t, describeReply(reply))}`;
  return newSession ? `${t('exports.new-session')} ${saidIn({ input })}` : saidIn({ input });
}

export function answerOf(t: Words, { answer }: Step): string | undefined {
  if (!answer) return undefined;
  const { refused, pause, tools = [] } = answer;
  return [
    refused ? `${t('exports.refused')} ${outputOf(answer)}`.trimEnd() : outputOf(answer),
    pause && `${t('exports.paused')}: ${inWords(t, describePause(pause))}`,
    ...tools.map((call) => `${t(`exports.tool.${call.error === undefined ? 'called' : 'failed'}`)}: ${callText(call)}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export function expectationLines(t: Words, { expected: { tools, ...expected } }: Step): string {
  const described = (key: keyof Expected, value: unknown): string => {
    if (typeof value === 'boolean') return t(value ? 'exports.yes' : 'exports.no');
    if (key === 'pause' && typeof expected.pause === 'object') return inWords(t, describePause(expected.pause));
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  const lines: string[] = [];
  for (const [key, values] of Object.entries(expected) as [keyof typeof expected, unknown][])
    for (const value of listOf(values)) lines.push(`${t(`exports.expected.${key}`)}: ${described(key, value)}`);
  for (const { label, values } of tools ? describeTools(tools) : [])
    for (const value of values) lines.push(`${inWords(t, label)}: ${value}`);
  return lines.join('\n');
}

export function reasonsOf(t: Words, { hidden, erased, error, scores, steps = [] }: AttemptView): string {
  const textOf = ({ evaluator, step, deciding, passed, judge, reason, criteria = [] }: ScoreView): string => {
    let text = inWords(t, scoreLabel({ evaluator, passed }));
    if (steps.length > 1) text += `, ${t('exports.step', { n: step })}`;
    if (!deciding) text += `, ${t('exports.informs')}`;
    if (judge?.simulated) text += `, ${t('exports.simulated-judge')}`;
    text = `${text}: ${reason?.message ?? ''}`.trimEnd();
    for (const { criterion, verdict, explanation } of criteria)
      text += `\n• ${criterion} (${t(`exports.verdicts.${verdict}`)}): ${explanation}`;
    return text;
  };
  const explained = scores.filter(
    ({ reason, criteria, deciding, status }) => (reason ?? criteria) && (deciding || status !== 'not-applicable'),
  );
  return [
    ...(erased ? [t('audit.erased')] : []),
    ...(hidden ? [t('exports.hidden')] : []),
    ...(error ? [error.message] : []),
    ...explained.filter((score) => !repeatsNotSent(score)).map(textOf),
  ].join('\n');
}
