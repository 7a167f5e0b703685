import type { PeriodReport } from '#contracts';

export const DAY_MS = 86_400_000;

export const PERIOD_DAYS = { usual: 30, most: 1100 };

type Release = Pick<PeriodReport['versions'][number], 'version' | 'publishedAt' | 'withdrawal'>;

/** Days are written as `2027-01-04`, and are those of UTC. */
export function dayAfter(day: string, days = 1): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

/** With the first and the last. */
export function daysIn({ from, to }: { from: string; to: string }): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

/** The stretches of a period that have none of the given days. */
export function daysWithout(given: Set<string>, { from, to }: { from: string; to: string }): PeriodReport['unwatched'] {
  const stretches: PeriodReport['unwatched'] = [];
  for (let day = from; day <= to; day = dayAfter(day)) {
    if (given.has(day)) continue;
    const last = stretches.at(-1);
    if (last && dayAfter(last.to) === day) last.to = day;
    else stretches.push({ from: day, to: day });
  }
  return stretches;
}

/** At any time, the highest version that has been published and not withdrawn is in use. Times are ISO texts in UTC. */
export function timesInUse(releases: Release[], from: string, until: string): PeriodReport['inUse'] {
  const changes = releases.flatMap(({ publishedAt, withdrawal }) => [publishedAt, withdrawal?.withdrawnAt ?? from]);
  const stretches: PeriodReport['inUse'] = [];
  for (const time of [from, ...changes.filter((each) => each > from && each < until).sort()]) {
    const standing = releases.filter(
      ({ publishedAt, withdrawal }) => publishedAt <= time && !(withdrawal && withdrawal.withdrawnAt <= time),
    );
    const version = standing.length > 0 ? Math.max(...standing.map((each) => each.version)) : null;
    const last = stretches.at(-1);
    if (last?.version === version) continue;
    if (last) last.until = time;
    stretches.push({ version, from: time, until });
  }
  return stretches;
}
