import { seededRandom } from '../stopping/random.ts';
import { dropAmong } from './drop.ts';

const YEARS = process.env.ETTERPROV_TEST_EXHAUSTIVE ? 2000 : 200;

/** Each case's chance of passing. */
const SERVICES = {
  'every case passes nine times in ten': Array(100).fill(0.9),
  'most cases are sure, and some are not': Array.from({ length: 100 }, (_, n) => (n < 70 ? 0.99 : n < 92 ? 0.75 : 0.2)),
};

const runOf = (chances, random) => chances.map((chance) => Number(random() < chance));

/** One time of the schedule: it runs until the verdict is no longer open. */
function round(published, chances, random) {
  const draws = published.map((value) => ({ published: value, today: [] }));
  for (;;) {
    for (const [index, draw] of draws.entries()) draw.today.push(Number(random() < chances[index]));
    const { verdict } = dropAmong(draws);
    if (verdict !== 'suspect') return verdict;
  }
}

const shareOf = (count, trial) => Array.from({ length: count }, trial).filter(Boolean).length / count;

describe.each(Object.entries(SERVICES))('where %s', (_, chances) => {
  test('a year of daily tests gives a false alarm at most 5% of the time', () => {
    const random = seededRandom(1);
    const hasAlarm = () => {
      const published = runOf(chances, random);
      return Array.from({ length: 365 }).some(() => round(published, chances, random) === 'fell');
    };
    expect(shareOf(YEARS, hasAlarm)).toBeLessThanOrEqual(0.05);
  }, 300_000);

  test('a drop of 20 points is caught on its first day at least 90% of the time', () => {
    const random = seededRandom(2);
    const rate = chances.reduce((a, b) => a + b) / 100;
    const worse = chances.map((chance) => (chance * (rate - 0.2)) / rate);
    expect(shareOf(2000, () => round(runOf(chances, random), worse, random) === 'fell')).toBeGreaterThanOrEqual(0.9);
  });
});

const failing = (...counts) =>
  Array.from({ length: 100 }, (_, n) => ({ published: 1, today: counts.map((count) => Number(n >= count)) }));

test.each([
  ['one run alone raises no alarm, however bad', [100], 'suspect'],
  ['a second run confirms a clear drop', [20, 20], 'fell'],
  ['a bad run that no other repeats is no drop', [100, 0, 0], 'holds'],
  ['a small drop is left to a third run', [4, 4], 'suspect'],
  ['four cases that now always fail are a drop', [4, 4, 4], 'fell'],
  ['two failed cases cost no further run', [2], 'holds'],
])('%s', (_, counts, verdict) => {
  expect(dropAmong(failing(...counts)).verdict).toBe(verdict);
});

test('with nothing to compare, nothing has fallen', () => {
  expect(dropAmong([])).toEqual({ verdict: 'holds', was: 0, now: 0, n: 0 });
});
