import { seededRandom } from '../stopping/random.ts';
import { Masker } from './masking.ts';

const masker = () => new Masker((kind) => kind);

test.each([
  ['01819010001', 'identity-number'],
  ['018190 10001', 'identity-number'],
  ['01.81.90-10001', 'identity-number'],
  ['018190\n10001', 'identity-number'],
  ['018190** 10001**', 'identity-number'],
  ['０１８１９０１０００１', 'identity-number'],
  ['1234.56.78903', 'account-number'],
  ['1234 56 78900', 'account-number'],
  ['NO93 8601 1117 947', 'account-number'],
  ['DE89 3704 0044 0532 0130 00', 'account-number'],
  ['99887766', 'phone-number'],
  ['998 87 766', 'phone-number'],
  ['99.88.77.66', 'phone-number'],
  ['4799887766', 'phone-number'],
  ['+47 99 88 77 66', 'phone-number'],
  ['+46 70 123 45 67', 'phone-number'],
  ['kari.nordmann@example.no', 'e-mail'],
  ['kari%40example.no', 'e-mail'],
])('%j is masked as %s', (written, kind) => {
  const text = masker().text(`Jeg har ${written.includes('**') ? '**' : ''}${written} og vil klage.`);
  expect(text.replaceAll('*', '')).toBe(`Jeg har [${kind} A] og vil klage.`);
});

test.each([
  'tlf99887766',
  '99 887 766',
  '99 88 7766',
  '99887766 nok en gang',
  '99887766 krever svar',
  '99887766,22334455',
  '99887766 22334455',
  'nr 2 99887766',
  '[ring](tel:99887766)',
])('no telephone number is left in %j', (text) => {
  expect(masker().text(text)).not.toMatch(/\d{3}/);
});

test.each([
  'Fristen er 01.02.2027 kl. 12.00.',
  'Du får 25 000 000 kr, eller 25000000 kroner.',
  'Se § 29 og sak 2027/1234.',
  '55088400-e29b-41d4-a716-a46655440abc og c736d99887766de56a1b2c3d4e5f6a7b',
])('dates, amounts, references and ids are left alone: %s', (text) => {
  expect(masker().text(text)).toBe(text);
});

test('a value has one mask wherever it stands, and another value has another', () => {
  const masked = masker().json({ '99887766': ['+47 998 87 766', 99887766, 'Ring 22 33 44 55', 3, null] });
  expect(masked).toEqual({
    '[phone-number A]': ['[phone-number A]', '[phone-number A]', 'Ring [phone-number B]', 3, null],
  });
});

test('whatever stands around them, no identity number or address is left', () => {
  const random = seededRandom(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const around = ['Hei', '2027', '12345', '**', '(', ')', '"', '\n', '- ', ': ', 'kr', '§ 3', '\u00a0', '`', '1.'];
  for (let trial = 0; trial < 500; trial++) {
    const secret = pick(['01819010001', '018190 10001', 'kari@example.no']);
    const text = [pick(around), pick(around), secret, pick(around), pick(around)].join(' ');
    const masked = masker().text(text);
    expect([text, /018190|kari@/.test(masked)]).toEqual([text, false]);
  }
});
