import fc from 'fast-check';
import { valueAt } from './pointer.ts';

test('a pointer finds a value under any keys', () => {
  const escape = (key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
  const keys = fc.array(fc.oneof(fc.string(), fc.constantFrom('~01', 'a/b', '*', '__proto__')));
  const finds = (path) =>
    valueAt(
      path.reduceRight((inner, key) => ({ [key]: inner }), 7),
      path.map(escape).join(''),
    ) === 7;
  fc.assert(fc.property(keys, finds), { seed: 1 });
});

test('a star goes through every item of a list', () => {
  expect(valueAt({ hits: [{ id: 1 }, {}, { id: 3 }] }, '/hits/*/id')).toEqual([1, undefined, 3]);
});

test.each(['/constructor', '/list/length', '/text/0', '/list/1'])(
  '%s finds nothing that the JSON does not hold',
  (pointer) => {
    expect(valueAt({ list: ['a'], text: 'a' }, pointer)).toBeUndefined();
  },
);
