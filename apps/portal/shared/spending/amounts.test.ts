import { amountIn } from './amounts.ts';

test.each([
  ['50', 50],
  ['0,005', 0.005],
  ['1 500,50', 1500.5],
  ['1,000', undefined],
  ['1.000', undefined],
  ['-1', undefined],
  ['', undefined],
])('%j is read as %s', (typed, amount) => expect(amountIn(typed)).toBe(amount));
