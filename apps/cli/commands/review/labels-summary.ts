import { Name, type RunReview } from '#contracts';
import { formatInterval, formatShare } from '#i18n';
import { EXIT } from '../../exit-codes.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import { calibrationLines } from '../../report/calibration.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readId, readOptions } from '../options.ts';

const Options = RemoteOptions.extend({ rubric: Name.optional() });

export default async function labelsSummaryCommand(
  terminal: Terminal,
  given: unknown,
  [run]: string[],
): Promise<number> {
  const [options, id] = [readOptions(Options, given), readId(run)];
  const server = await Server.connect(terminal, options);
  const review = await server.read('GET /eval-runs/:run/review', { run: id, rubric: options.rubric });
  const lines = [
    ...correctedLines(terminal, review),
    ...calibrationLines(terminal, review.judges),
    ...review.imports.map(({ source, summary }) => plainText(`${source}: ${summary.message}`)),
  ];
  await printOutput(terminal, options, { value: review, lines, link: server.link(`runs/${id}?view=review`) });
  return EXIT.passed;
}

function correctedLines(terminal: Terminal, { correctedPassRate: rate }: RunReview): string[] {
  if (!rate) return [terminal.text('review.corrected.none')];
  const { language } = terminal;
  return [
    terminal.text('review.corrected.rate', {
      rate: formatShare(language, rate.estimate),
      interval: formatInterval(language, rate),
      count: rate.labels,
    }),
    ...(rate.openOnly ? [terminal.text('review.corrected.open-only')] : []),
  ];
}
