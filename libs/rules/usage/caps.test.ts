import fc from 'fast-check';
import { capInForce, spentIn, uncountedModel } from './caps.ts';
import { ledgerOf } from './ledger.ts';

const currency = fc.constantFrom('NOK', 'USD');
const cap = fc.record({ amount: fc.nat(100), currency });

test("whatever a tenant sets, the cap in force is within the host's ceiling", () => {
  fc.assert(
    fc.property(fc.option(cap), cap, (own, ceiling) => {
      const inForce = capInForce(own, ceiling);
      return inForce.currency === ceiling.currency && inForce.amount <= ceiling.amount;
    }),
    { seed: 1 },
  );
});

test('a cap either counts every call in full, or names a model that it cannot count', () => {
  const charged = fc.record({ amount: fc.nat(100), currency, partial: fc.boolean() });
  const call = fc.record({ model: fc.constantFrom('a', 'b'), charged: fc.option(charged, { nil: undefined }) });
  fc.assert(
    fc.property(fc.array(call, { maxLength: 3 }), (calls) => {
      const ledger = ledgerOf(calls, () => undefined);
      const escaping = calls.filter((each) => each.charged?.currency !== 'NOK' || each.charged.partial);
      if (escaping.length > 0) return escaping.some(({ model }) => model === uncountedModel('NOK', ledger));
      const total = calls.reduce((sum, each) => sum + each.charged.amount, 0);
      return uncountedModel('NOK', ledger) === undefined && spentIn('NOK', ledger) === total;
    }),
    { seed: 1 },
  );
});
