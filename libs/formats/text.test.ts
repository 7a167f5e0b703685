import { decode } from './text.ts';

test('a byte order mark decides, also where the text looks like Chinese with its bytes swapped', () => {
  const text = `{"items":[{"id":"0dddd26d527b735e5c096ca277bbf2d65824687950ffe530286f4399f9901f3e"}]}`;
  expect(decode(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual({ ok: true, value: text });
});
