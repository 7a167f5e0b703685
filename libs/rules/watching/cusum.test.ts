import { median } from 'simple-statistics';
import { seededRandom } from '../stopping/random.ts';
import { AT_REST, cusumFor } from './cusum.ts';

/** How many answers at a true rate it takes to raise an alarm, or Infinity. */
function answersToAlarm(add, rate, random, most, from = AT_REST) {
  let sum = from;
  for (let count = 1; count <= most; count++) if ((sum = add(sum, random() < rate)).hasFallen) return count;
  return Infinity;
}

const trials = (count, trial) => Array.from({ length: count }, trial);

test.each([
  [0.9, 2000],
  [0.5, 500],
  [0.8, 500],
  [0.99, 500],
])(
  'a service exactly at a bar of %f raises a false alarm in 10,000 answers at most one time in twenty',
  (bar, count) => {
    const [add, random] = [cusumFor(bar), seededRandom(1)];
    const alarms = trials(count, () => answersToAlarm(add, bar, random, 10_000)).filter(Number.isFinite);
    expect(alarms.length / count).toBeLessThanOrEqual(0.05);
    expect(alarms.length).toBeGreaterThan(0);
  },
);

test('a fall from 0.90 to 0.80 is caught within a median of 200 answers', () => {
  const [add, random] = [cusumFor(0.9), seededRandom(2)];
  expect(median(trials(2000, () => answersToAlarm(add, 0.8, random, 10_000)))).toBeLessThanOrEqual(200);
});

test('a long good spell does not hide a fall', () => {
  const add = cusumFor(0.9);
  const afterPasses = trials(10_000, () => true).reduce(add, AT_REST);
  expect(answersToAlarm(add, 0, () => 0.5, 100, afterPasses)).toBe(answersToAlarm(add, 0, () => 0.5, 100));
});

test('one fall is one alarm, which lasts until the rate is back', () => {
  const [add, random] = [cusumFor(0.9), seededRandom(3)];
  let [sum, alarms] = [AT_REST, 0];
  const follow = (rate, count) =>
    trials(count, () => {
      const next = add(sum, random() < rate);
      if (next.hasFallen && !sum.hasFallen) alarms++;
      sum = next;
    });
  follow(0.75, 10_000);
  expect([alarms, sum.hasFallen]).toEqual([1, true]);
  expect(sum.passed / sum.n).toBeCloseTo(0.75, 1);
  follow(0.95, 300);
  expect([alarms, sum.hasFallen]).toEqual([1, false]);
});

test('under a bar of 1, a single failure is an alarm, and 200 passes in a row end it', () => {
  const add = cusumFor(1);
  const after = (passes) => trials(passes, () => true).reduce(add, add(AT_REST, false)).hasFallen;
  expect([0, 199, 200].map(after)).toEqual([true, true, false]);
});
