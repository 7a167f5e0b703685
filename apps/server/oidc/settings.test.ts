import { OidcEntry } from './settings.ts';

test.each([
  ['common', false],
  ['organizations', false],
  ['consumers', false],
  ['common.example', true],
  ['00000000-0000-0000-0000-000000000000', true],
])('the Entra ID issuer %s is accepted: %s', (directory, isAccepted) => {
  expect(OidcEntry.shape.issuer.safeParse(`https://login.microsoftonline.com/${directory}/v2.0`).success).toBe(
    isAccepted,
  );
});
