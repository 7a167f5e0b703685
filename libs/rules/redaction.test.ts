import fc from 'fast-check';
import { redacted, secretsIn } from './redaction.ts';

const brief = (text) => text.replaceAll('credential redacted by Etterprov', 'redacted');

const TAIL = 'aB3'.repeat(8);

test.each([
  ['Use my-own-key.', 'Use [redacted].'],
  [`Authorization: Bearer ${TAIL}`, 'Authorization: Bearer [redacted]'],
  [`authorization: basic ${TAIL}==`, 'authorization: basic [redacted]'],
  ...['sk-ant-', 'ghp_', 'glpat-', 'AIza', 'xoxb-'].map((prefix) => [`(${prefix}${TAIL})`, '([redacted])']),
  [`AKIA${'A1'.repeat(8)}`, '[redacted]'],
  [`eyJ${TAIL}.${TAIL}.${TAIL}`, '[redacted]'],
  ['postgres://me:p4ss@db/x', 'postgres://me:[redacted]@db/x'],
  [`?api_key=${TAIL}&q=1`, '?api_key=[redacted]&q=1'],
  [`Nytt passord: https://id.example/?token=${TAIL}`, 'Nytt passord: https://id.example/?token=[redacted]'],
  ['Passord: P@ssw0rd.no', 'Passord: [redacted]'],
  ['password: correct-horse-battery', 'password: [redacted]'],
  [`{"password": "${TAIL}"}`, '{"password": "[redacted]"}'],
  [`a -----BEGIN RSA PRIVATE KEY-----\n${TAIL}`, 'a [redacted]'],
])('%j becomes %j', (text, result) => {
  expect(brief(redacted(text, ['my-own-key', undefined]))).toBe(result);
});

test.each([
  'The bearer instruments are void.',
  'Glemt passord: Kontakt servicetorget.',
  'Glemt passord: https://id.example/nytt-passord',
  'Glemt passord: [Tilbakestill her](https://id.example)',
  'Glemt passord: hjelp@tindvik.example',
  'Basic low-income support, at the basic (standard) rate. Basic **requirements**',
  { authorization: 'approved', cookie: 'necessary', password: '' },
  'A task-oriented-conversation-design',
  'https://tindvik.example:8443/a@b',
  'ab'.repeat(32),
])('%j is left as it is', (text) => {
  expect(redacted(text, ['a'])).toEqual(text);
});

test('fields are redacted by their names and in their names, at any depth', () => {
  const value = JSON.parse('{ "__proto__": [{ "accessToken": "x", "my-own-key": 1 }], "inputTokens": 3 }');
  expect(brief(JSON.stringify(redacted(value, ['my-own-key'])))).toBe(
    '{"__proto__":[{"accessToken":"[redacted]","[redacted]":1}],"inputTokens":3}',
  );
});

test('nothing is left of a secret that holds another', () => {
  expect(brief(redacted('kari-1234-xyz', ['kari-1234', 'kari-1234-xyz']))).toBe('[redacted]');
});

test('a known secret never survives', () => {
  const secret = fc.stringMatching(/^[!-Z]{8,30}$/);
  fc.assert(
    fc.property(fc.string(), secret, fc.string(), (a, key, b) => !redacted(a + key + b, [key]).includes(key)),
    { seed: 1 },
  );
});

test('the secrets in a value are found by their names, also where it refers to itself', () => {
  const value = { user: 'kari', headers: { Authorization: 'Bearer abc' }, pool: new Map([['token', 'x']]) };
  expect(new Set(secretsIn(Object.assign(value, { self: value })))).toEqual(new Set(['Bearer abc', 'abc']));
});

test('a key that is configured with a line break is found without it', () => {
  expect(brief(redacted('Use my-own-key.', ['my-own-key\n']))).toBe('Use [redacted].');
});
