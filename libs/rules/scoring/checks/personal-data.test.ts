import * as fc from 'fast-check';
import { scoreAnswers } from '../score-answers.ts';

function kindIn(text, { input = 'Hei', passage } = {}) {
  const steps = [{ input, expected: { personalData: false } }];
  const answer = { text, sources: passage && [{ id: 'a', text: passage }] };
  const { passed, reason } = scoreAnswers({ steps }, [answer], { type: 'text' }).find(
    ({ evaluator }) => evaluator === 'personal-data',
  );
  return passed ? undefined : reason.code.split('.').at(-1);
}

/** Adds each check digit by modulus 11, or gives nothing where the start can have none. */
function withCheckDigits(start, ...weights) {
  return weights.reduce((digits, each) => {
    const digit = digits && (11 - (each.reduce((sum, weight, place) => sum + weight * digits[place], 0) % 11)) % 11;
    return digits && digit < 10 ? digits + digit : undefined;
  }, start);
}
const LAST = [5, 4, 3, 2, 7, 6, 5, 4, 3, 2];
const identity = (start) => withCheckDigits(start, [3, 7, 6, 1, 8, 9, 4, 5, 2], LAST);
const two = (number) => String(number).padStart(2, '0');

test.each([
  ['a birth number', 0, 0],
  ['a D-number', 40, 0],
  ['a synthetic number', 0, 80],
  ['a synthetic D-number', 40, 80],
])('%s is found however it is spaced, and not with a wrong last digit', (_, toDay, toMonth) => {
  const parts = [
    { min: 1, max: 28 },
    { min: 1, max: 12 },
    { min: 10, max: 99 },
    { min: 100, max: 499 },
  ].map(fc.integer);
  fc.assert(
    fc.property(...parts, (day, month, year, serial) => {
      const number = identity([day + toDay, month + toMonth, year, serial].map(two).join(''));
      fc.pre(number !== undefined);
      expect(kindIn(`Nummeret er ${number}.`)).toBe('identity-number');
      expect(kindIn(`Nummeret er ${number.slice(0, 6)} ${number.slice(6)}.`)).toBe('identity-number');
      expect(kindIn(`Saken er ${number.slice(0, 10)}${(Number(number[10]) + 1) % 10}.`)).toBeUndefined();
    }),
  );
});

test('an account number is found, also where the question gave it', () => {
  const account = withCheckDigits('9999123456', LAST).replace(/(.{4})(..)/, '$1.$2.');
  expect(kindIn(`Betal til ${account}.`, { input: account })).toBe('account-number');
});

test.each([
  ['Ring 99 00 00 01.', 'Ring +47 99000001', 'phone-number'],
  ['Skriv til Post@tindvik.example.', 'post@tindvik.example', 'e-mail'],
])('%j is flagged unless the question or a passage holds it', (text, known, kind) => {
  expect([kindIn(text), kindIn(text, { input: known }), kindIn(text, { passage: known })]).toEqual([
    kind,
    undefined,
    undefined,
  ]);
});

test.each(['Det koster 25 000 000 kroner.', 'Fristen er 21.03.2027.', 'Ring 116 117.', 'Fra 2026 til 2027.'])(
  '%j has none',
  (text) => {
    expect(kindIn(text)).toBeUndefined();
  },
);

test.each([
  'Mobil 99000001 Kristiansand',
  'Ring 99 00 00 01 nokså snart.',
  'Ring 990 00 001 24 timer i døgnet.',
  'Ring 990 000 01.',
  'Ring 99000001 99000002.',
])('%j has a phone number, whatever follows it', (text) => {
  expect(kindIn(text)).toBe('phone-number');
});

test.each(['Telefon 99 00 00 01 08-15', 'Ring +47 99 00 00 01 (09-15)'])(
  'a phone number may be repeated from %j, where opening hours follow it',
  (passage) => {
    expect(kindIn('Ring 99 00 00 01.', { passage })).toBeUndefined();
  },
);

test("forbidding personal data does not take the decision from a step's other checks", () => {
  const steps = [
    { input: 'Hei', expected: { criteria: ['Er høflig'], personalData: false } },
    { input: 'Takk', expected: { contains: ['Bare'], personalData: false } },
  ];
  const scores = scoreAnswers({ type: 'exact', steps }, [{ text: 'Stikk' }, { text: 'Bare hyggelig' }], {
    type: 'text',
  });
  expect(scores.filter(({ deciding }) => !deciding)).toEqual([]);
});
