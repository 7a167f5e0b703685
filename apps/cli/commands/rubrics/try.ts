import type { RubricTrial } from '#contracts';
import { criterionLabel } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Amount, readId, readOptions } from '../options.ts';
import { readRubric } from './rubric-file.ts';

const Options = RemoteOptions.extend({ answers: Amount.optional() });

export default async function tryRubricCommand(
  terminal: Terminal,
  given: unknown,
  [id, path = '']: string[],
): Promise<number> {
  const [options, run] = [readOptions(Options, given), readId(id)];
  const { body } = await readRubric(path);
  const server = await Server.connect(terminal, options);
  const trial = await server.change('POST /eval-runs/:run/rubric-trials', {
    run,
    body: { ...body, answers: options.answers },
    ifUncertain: SAFE_TO_REPEAT,
  });
  const { items } = trial;
  const simulated = items.find(({ score }) => score.judge?.simulated)?.score.judge;
  const lines = [
    terminal.text('rubrics.tried', { passed: items.filter(({ score }) => score.passed).length, count: items.length }),
    ...(simulated ? [terminal.styled('yellow', terminal.text('cli.judge.simulated', { model: simulated.model }))] : []),
    ...items.flatMap((item) => ['', ...linesOf(terminal, item)]),
  ];
  await printOutput(terminal, options, { value: trial, lines, link: server.link(`runs/${run}`) });
  return EXIT.passed;
}

function linesOf(terminal: Terminal, { case: id, score }: RubricTrial['items'][number]): string[] {
  const outcome = score.status !== 'scored' ? 'unscored' : score.passed ? 'passed' : 'failed';
  return [
    terminal.styled('bold', `${plainText(id)}: ${terminal.text(`runs.outcome.${outcome}`)}`),
    ...(
      score.criteria?.map((each) => `- ${terminal.explain(criterionLabel(each))} ${each.explanation}`) ?? [
        score.reason?.message ?? '',
      ]
    ).map((line) => plainText(line)),
  ];
}
