import { daysIn, daysWithout, timesInUse } from './periods.ts';

const on = (day) => `2027-03-${String(day).padStart(2, '0')}T00:00:00.000Z`;
const release = (version, published, withdrawn) => ({
  version,
  publishedAt: on(published),
  withdrawal: withdrawn ? { withdrawnAt: on(withdrawn) } : null,
});
const inUse = (...releases) =>
  timesInUse(releases, on(10), on(20)).map(({ version, from, until }) => [version, from, until]);

test('a withdrawal brings back the version before, or none', () => {
  expect(inUse(release(1, 2, 18), release(2, 12, 15))).toEqual([
    [1, on(10), on(12)],
    [2, on(12), on(15)],
    [1, on(15), on(18)],
    [null, on(18), on(20)],
  ]);
});

test('a lower version that is recorded late, and what happens after the period, change nothing', () => {
  expect(inUse(release(5, 10, 25), release(4, 14), release(6, 20))).toEqual([[5, on(10), on(20)]]);
});

test('days without a result are joined into stretches, also over a leap day', () => {
  const period = { from: '2028-02-26', to: '2028-03-03' };
  const stretches = daysWithout(new Set(['2028-02-27', '2028-03-02']), period);
  expect(stretches).toEqual([
    { from: '2028-02-26', to: '2028-02-26' },
    { from: '2028-02-28', to: '2028-03-01' },
    { from: '2028-03-03', to: '2028-03-03' },
  ]);
  expect([period, ...stretches].map(daysIn)).toEqual([7, 1, 3, 1]);
});
