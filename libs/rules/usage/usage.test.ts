import * as fc from 'fast-check';
import { UsageSummary } from '#contracts';
import { ledgerOf, mergeLedgers, summariseUsage } from './index.ts';

const PRICES = new Map([
  ['cached', { currency: 'NOK', input: 10, cacheRead: 1, cacheWrite: 12.5, output: 80 }],
  ['plain', { currency: 'NOK', input: 10, output: 80 }],
  ['dollar', { currency: 'USD', input: 0.0375, output: 0.15 }],
  ['free', { currency: 'NOK', input: 0, cacheRead: 0, output: 0 }],
]);
const ledger = (calls) => ledgerOf(calls, (model) => PRICES.get(model));
const summary = (...calls) => summariseUsage(ledger(calls));
const stored = (value) => JSON.parse(JSON.stringify(value));
const charge = (amount, partial = false) => ({ model: 'plain', charged: { amount, currency: 'NOK', partial } });

const usage = { input: 1000, output: 100 };
const everyBucket = { ...usage, cacheRead: 2000, cacheWrite: 400, reasoning: 60 };

test('no calls use no tokens and have no cost', () => {
  expect(summary()).toEqual({ calls: 0, unmeteredCalls: 0, inputTokens: 0, outputTokens: 0, cost: null, costs: [] });
});

test('each bucket is priced at its own rate, and reasoning is not counted twice', () => {
  const cost = { amount: 0.025, currency: 'NOK', partial: false, estimated: true };
  expect(summary({ model: 'cached', usage: everyBucket })).toEqual({
    calls: 1,
    unmeteredCalls: 0,
    inputTokens: 3400,
    outputTokens: 100,
    cost,
    costs: [cost],
  });
});

test('without rates of their own, a cache read costs the input rate, and a write a quarter more', () => {
  expect(summary({ model: 'plain', usage: everyBucket }).cost.amount).toBe(0.043);
});

test('a price of zero is a known cost', () => {
  expect(summary({ model: 'free', usage: everyBucket }).cost).toMatchObject({ amount: 0, partial: false });
});

test.each([0.5, 0])("the provider's own charge of %d comes before the price list", (amount) => {
  expect(summary({ ...charge(amount), usage }).cost).toEqual({
    amount,
    currency: 'NOK',
    partial: false,
    estimated: false,
  });
});

test('one estimated or partial amount marks the whole sum', () => {
  expect(summary(charge(1), { model: 'plain', usage }).cost).toMatchObject({ estimated: true, partial: false });
  expect(summary(charge(1), charge(1, true)).cost).toMatchObject({ estimated: false, partial: true });
});

test('a call that reported no usage, such as a stream without a usage event, is unknown and not zero', () => {
  expect(summary({ model: 'plain' })).toEqual({
    calls: 1,
    unmeteredCalls: 1,
    inputTokens: null,
    outputTokens: null,
    cost: null,
    costs: [],
  });
});

test('a model without a price has tokens but no cost', () => {
  expect(summary({ model: 'unlisted', usage })).toMatchObject({ inputTokens: 1000, unmeteredCalls: 0, cost: null });
});

test.each([
  ['usage', { model: 'plain' }],
  ['price', { model: 'unlisted', usage }],
])('a call with no known %s makes the cost of the others partial', (_, call) => {
  expect(summary({ model: 'plain', usage }, call).cost).toMatchObject({ amount: 0.018, partial: true });
});

test('currencies never mix, not even within one model', () => {
  const { cost, costs } = summary({ model: 'dollar', usage }, { ...charge(2), model: 'dollar' });
  expect(cost).toBeNull();
  expect(costs).toEqual([
    { amount: 2, currency: 'NOK', partial: false, estimated: false },
    { amount: 0.0000525, currency: 'USD', partial: false, estimated: true },
  ]);
});

test('what was spent before a resume is kept', () => {
  const before = stored(ledger([charge(70)]));
  expect(summariseUsage(mergeLedgers(before, ledger([charge(30)]))).cost.amount).toBe(100);
});

test('amounts gather no floating-point dust', () => {
  expect(summary(charge(0.1), charge(0.2)).cost.amount).toBe(0.3);
  const tiny = Array.from({ length: 10_000 }, () => ({ model: 'dollar', usage: { input: 1, output: 0 } }));
  expect(summariseUsage(ledger(tiny)).cost.amount).toBe(0.000375);
});

test('a stored line leaves out what is zero or false', () => {
  expect(stored(ledger([{ ...charge(1), usage: { ...usage, cacheRead: 0, reasoning: 0 } }]))).toEqual([
    { model: 'plain', calls: 1, tokens: usage, amounts: [{ currency: 'NOK', amount: 1 }] },
  ]);
});

test('however calls are split, ordered and stored, merging gives one summary and changes no ledger', () => {
  const tokens = fc.nat(100_000);
  const call = fc.record(
    {
      model: fc.constantFrom(...PRICES.keys(), '__proto__'),
      usage: fc.record({ input: tokens, output: tokens, cacheRead: tokens }, { requiredKeys: ['input', 'output'] }),
      charged: fc.record({
        amount: fc.nat(1e7).map((millionths) => millionths / 1e6),
        currency: fc.constantFrom('NOK', 'USD'),
        partial: fc.boolean(),
      }),
    },
    { requiredKeys: ['model'] },
  );
  return fc.assert(
    fc.property(fc.array(fc.array(call)), (batches) => {
      const ledgers = stored(batches.map(ledger));
      const merged = mergeLedgers(...ledgers.toReversed());
      expect(UsageSummary.parse(summariseUsage(merged))).toEqual(summary(...batches.flat()));
      expect(merged).toHaveLength(new Set(batches.flat().map(({ model }) => model)).size);
      expect(ledgers).toEqual(batches.map(ledger));
    }),
    { seed: 1 },
  );
});
