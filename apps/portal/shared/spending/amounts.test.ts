import { amountIn, typedAmount } from './amounts.ts';

test.each([
  ['50', 50],
  ['0,005', 0.005],
  ['1 500,50', 1500.5],
  ['1,000', undefined],
  ['1.000', undefined],
  ['-1', undefined],
  ['', undefined],
])('%j is read as %s', (typed, amount) => expect(amountIn(typed)).toBe(amount));

test.each([
  ['nb', 11.5, '11,5'],
  ['en', 1500, '1500'],
  ['en', 1.234, '1.2340'],
  ['nb', undefined, ''],
])('in %s, a saved %s is shown as %j, which reads back the same', (language, amount, typed) =>
  expect([typedAmount(language, amount), amountIn(typed)]).toEqual([typed, amount]),
);
