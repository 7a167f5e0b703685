import type { JudgeStanding } from '#contracts';
import { formatInterval, formatNumber, formatShare } from '#i18n';
import { confusionRows, identityWords } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { rubricLines } from '../../report/calibration.ts';
import { printOutput } from '../../report/output.ts';
import { tableLines } from '../../report/table.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';

export default async function calibrationCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(RemoteOptions, given);
  const server = await Server.connect(terminal, options);
  const list = await server.read('GET /judges', {});
  const lines = list.items
    .flatMap((judge) => ['', ...linesOf(terminal, judge), ...rubricLines(terminal, judge)])
    .slice(1);
  await printOutput(terminal, options, {
    value: list,
    lines: lines.length > 0 ? lines : [terminal.text('review.no-judges')],
    link: server.link('judges'),
  });
  return EXIT.passed;
}

function linesOf(terminal: Terminal, judge: JudgeStanding): string[] {
  const { language } = terminal;
  const { id, model, calibration } = judge;
  const { estimate, lower, upper } = calibration.kappa;
  const name = judge.simulated ? terminal.text('exports.simulated', { model }) : plainText(model);
  const head = [
    terminal.styled('bold', `${name}: ${terminal.text(`gates.calibration-status.${calibration.status}`)}`),
    `${terminal.text(...identityWords(judge))} (${id})`,
    plainText(judge.summary.message),
  ];
  if (estimate === null) return head;
  const heading = (['labels', 'judge-pass', 'judge-fail'] as const).map((column) =>
    terminal.text(`review.table.${column}`),
  );
  const rows = confusionRows(calibration, 'people').map((row) => [
    terminal.text(row.name),
    ...row.counts.map((count) => formatNumber(language, count)),
  ]);
  return [
    ...head,
    `${terminal.text('review.kappa')}: ${terminal.text('review.range', { estimate, lower, upper })}`,
    ...(['sensitivity', 'specificity'] as const).map(
      (rate) =>
        `${terminal.text(`review.${rate}`)}: ${formatShare(language, calibration[rate].estimate)} (${formatInterval(language, calibration[rate])})`,
    ),
    ...tableLines(terminal, [[heading, ...rows]]),
  ];
}
