import type { AlarmView, WatchView } from '#contracts';
import { formatShare, formatTime } from '#i18n';
import { plainText } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';

export function watchLines(
  terminal: Terminal,
  { schedule, timeZone, nextTestsAt, obstacles, live, waiting }: WatchView,
): string[] {
  const { language } = terminal;
  const share = (value: number): string => formatShare(language, value);
  return [
    schedule ? terminal.text('cli.watch.schedule', { schedule, timeZone }) : terminal.text('cli.watch.no-schedule'),
    ...(nextTestsAt ? [terminal.text('cli.watch.next', { time: formatTime(language, nextTestsAt) })] : []),
    ...(schedule ? obstacles.map(({ message }) => terminal.styled('yellow', message)) : []),
    live
      ? terminal.text('cli.watch.live', { share: share(live.share), min: share(live.min), days: live.days, waiting })
      : terminal.text('cli.watch.no-live'),
  ];
}

export function alarmLines(
  terminal: Terminal,
  { id, message, reasons, since, acknowledgement, simulated }: AlarmView,
): string[] {
  const notes = [
    ...reasons.map((reason) => reason.message),
    terminal.text('cli.watch.since', { time: formatTime(terminal.language, since), id }),
    ...(simulated ? [terminal.text('portal.simulated.results')] : []),
    ...(acknowledgement ? [terminal.text('cli.watch.acknowledged', acknowledgement)] : []),
  ];
  return [terminal.styled('red', `- ${plainText(message)}`), ...notes.map((note) => `  ${plainText(note)}`)];
}
