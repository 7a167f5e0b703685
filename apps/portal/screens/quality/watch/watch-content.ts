import type { LiveSettings, NewWatch, WatchView } from '#contracts';
import { formatShare, type Language } from '#i18n';
import { NUMBER } from '../../../shared/spec-form/notations.ts';
import type { Text } from '../../../shared/text.ts';
import { expectationFacts } from '../../test-sets/cases/facts.ts';

export const SCHEDULES = { daily: '0 6 * * *', weekdays: '0 6 * * 1-5', weekly: '0 6 * * 1' } as const;

/** A watch as it is typed. What the form has no field for is carried along in `live`. */
export interface WatchContent extends Pick<WatchView, 'schedule' | 'timeZone'> {
  takesLive: boolean;
  live: Pick<LiveSettings, 'expected' | 'language' | 'testSet'>;
  /** In percent. */
  share: string;
  min: string;
  days: string;
}

const SUGGESTED: LiveSettings = { share: 0.05, min: 0.9, days: 30, expected: { faithful: true, personalData: false } };

const inPercent = (share: number): string => String(Number((share * 100).toPrecision(12)));

export function contentOf({ schedule, timeZone, live }: WatchView): WatchContent {
  const { share, min, days, ...rest } = live ?? SUGGESTED;
  return {
    schedule,
    timeZone,
    takesLive: Boolean(live),
    live: rest,
    share: inPercent(share),
    min: inPercent(min),
    days: String(days),
  };
}

export function watchOf({ schedule, timeZone, takesLive, live, share, min, days }: WatchContent): NewWatch {
  const typed = { share: asShare(share), min: asShare(min), days: numberIn(days) };
  return { schedule, timeZone, live: takesLive ? { ...live, ...typed } : undefined };
}

/** NaN where the text is no number. */
export function numberIn(typed: string): number {
  return Number(NUMBER.read(typed));
}

function asShare(percent: string): number {
  return Number((numberIn(percent) / 100).toPrecision(12));
}

export function scheduleKind(schedule: string | undefined): keyof typeof SCHEDULES | 'none' | 'custom' {
  if (schedule === undefined) return 'none';
  return (
    (Object.keys(SCHEDULES) as (keyof typeof SCHEDULES)[]).find((kind) => SCHEDULES[kind] === schedule) ?? 'custom'
  );
}

/** The settings as names and values. */
export function factsOf(text: Text, language: Language, content: WatchContent): [string, string][] {
  const { schedule, timeZone, takesLive, live, share, min, days } = content;
  const kind = scheduleKind(schedule);
  const when = kind === 'custom' ? schedule : text(`portalWatch.settings.schedules.${kind}`);
  const tests: [string, string] = [
    text('portalWatch.settings.schedule'),
    kind === 'none' ? `${when}` : `${when} (${timeZone})`,
  ];
  if (!takesLive) return [tests, [text('portalWatch.live.title'), text('portalWatch.settings.no-live')]];
  return [
    tests,
    [text('portalWatch.settings.share'), formatShare(language, asShare(share))],
    [text('portalWatch.settings.min'), formatShare(language, asShare(min))],
    [text('portalWatch.settings.days'), days],
    ...expectationFacts(text, live.expected).map(({ label, values }): [string, string] => [label, values.join(', ')]),
  ];
}
