import fc from 'fast-check';
import { correctedPassRate } from '../statistics/index.ts';
import { calibrate, describeCalibration } from './calibrate.ts';
import { correctRun } from './correct.ts';
import { majorityLabel } from './majority.ts';

const agreement = ([a, b, c, d], unsettled = [0, 0]) => ({
  table: [
    [a, b],
    [c, d],
  ],
  unsettled,
});
const count = (max) => fc.integer({ min: 0, max });
const cells = fc.tuple(count(80), count(8), count(8), count(80));
const holds = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 300 });

test.each([
  [[0, 0, 0, 0], 'uncalibrated', 'no-labels'],
  [[500, 0, 0, 0], 'uncalibrated', 'one-verdict'],
  [[15, 0, 0, 14], 'provisional', 'provisional'],
  [[15, 0, 0, 15], 'calibrated', 'calibrated'],
  [[38, 0, 0, 2], 'provisional', 'provisional'],
  [[40, 10, 10, 40], 'provisional', 'too-close'],
  [[30, 20, 20, 30], 'uncalibrated', 'uncalibrated'],
])('%j is %s', (counts, status, grounds) => {
  const calibration = calibrate(agreement(counts));
  expect([calibration.status, describeCalibration(calibration).code]).toEqual([status, `gates.calibration.${grounds}`]);
});

test("sensitivity is over people's passes, and specificity over their fails", () => {
  expect(calibrate(agreement([9, 1, 2, 2]))).toMatchObject({
    sensitivity: { estimate: 0.9 },
    specificity: { estimate: 0.5 },
  });
});

test('the labels that a provisional judge asks for settle it, and half as many do not', () => {
  const { labelsNeeded } = calibrate(agreement([9, 1, 1, 9]));
  const statusAfter = (more) =>
    calibrate(agreement([9, 1, 1, 9].map((cell) => Math.round(cell * (1 + more / 20))))).status;
  expect([statusAfter(labelsNeeded), statusAfter(labelsNeeded / 2)]).toEqual(['calibrated', 'provisional']);
});

test('skipping the answers that people would disagree on never raises the lower bound', () => {
  holds(cells, count(8), count(8), ([a, b, c, d], passed, failed) => {
    const skipping = calibrate(agreement([a, b, c, d], [passed, failed]));
    expect(skipping.kappa.lower).toBeLessThanOrEqual(calibrate(agreement([a, b + failed, c + passed, d])).kappa.lower);
  });
});

test('a run that the judge alone decided is corrected as the statistic has it', () => {
  holds(cells, count(200), count(200), ([a, b, c, d], passes, fails) => {
    const [judgePassed, judgeFailed] = [a + c + passes + 1, b + d + fails];
    const sample = agreement([a, b, c, d]);
    expect(correctRun({ judgePassed, judgeFailed, otherPassed: 0, otherFailed: 0 }, sample)).toEqual(
      correctedPassRate(sample.table, judgePassed, judgePassed + judgeFailed),
    );
  });
});

test('a skipped answer widens the corrected rate downwards', () => {
  const cases = { judgePassed: 80, judgeFailed: 10, otherPassed: 5, otherFailed: 5 };
  const [labelled, skipping] = [
    [0, 0],
    [10, 0],
  ].map((unsettled) => correctRun(cases, agreement([20, 0, 0, 5], unsettled)));
  expect(labelled.estimate).toBeCloseTo(0.85);
  expect(skipping.lower).toBeLessThan(labelled.lower - 0.2);
});

test('people settle an answer only by a majority', () => {
  expect(
    [
      ['pass', 'fail', 'pass'],
      ['pass', 'fail'],
      ['fail', 'unsure'],
    ].map(majorityLabel),
  ).toEqual(['pass', 'unsure', 'unsure']);
});
