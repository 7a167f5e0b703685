import { TestSets } from '#platform';
import { atLeast } from '../gates/support.ts';
import { casesOf, WITHOUT_HOLDOUT } from '../proposals/support.ts';
import { useWorld } from '../support/world.ts';
import { originals, variant, withVariants } from './support.ts';

const world = useWorld();
const [first, second] = originals(2);

async function edit(edits, options) {
  const { version } = (await world.http('get', '/test-sets/basics/versions/latest')).body;
  return world
    .http('post', '/test-sets/basics/edits', options)
    .send({ basedOn: version, ...edits })
    .expect((reply) => expect(reply.status).toBeLessThan(300));
}
const byId = async (pick) => Object.fromEntries((await casesOf(world)).map((each) => [each.id, pick(each)]));
const upload = (text, options) =>
  world.host
    .get(TestSets)
    .upload(world.caller, 'basics', { bytes: Buffer.from(text), filename: 'cases.csv', ...options });
async function shownIn(version) {
  const { body } = await world.http('get', `/test-sets/basics/versions/${version}/cases`, WITHOUT_HOLDOUT).expect(200);
  return body.items.map(({ id }) => id);
}

test('a sheet has the variant in a column, takes what it lacks from its original, and comes back the same', async () => {
  const sheet =
    'id;spørsmål;inneholder;emner;gruppe;variant\nfrist;Hva er fristen?;tre uker;klage;;\nliten;hva er fristen?;;;frist;Lower-case\n';
  expect(await upload(sheet)).toMatchObject({ cases: 2, groups: 1, warnings: [] });
  expect(await casesOf(world)).toMatchObject([
    { id: 'frist', group: 'frist' },
    { id: 'liten', variant: 'lower-case', tags: ['klage'], steps: [{ expected: { contains: ['tre uker'] } }] },
  ]);
  expect((await upload(sheet)).version).toBe(1);
  const { text } = await world.http('get', '/test-sets/basics/versions/1/export?format=csv').buffer().expect(200);
  expect(text).toMatch(/group.variant.*frist.lower-case/s);
  expect((await upload(text)).version).toBe(1);
});

test('a variant needs a group, and is warned about if it has no original or expects something else', async () => {
  await expect(world.saveCases([{ ...first, variant: 'dialekt' }])).rejects.toMatchObject({
    reasons: [{ code: 'variants.needs-group' }],
  });
  const { warnings } = await upload(
    'id;input;contains;group;variant\na;A?;x;;\nb;B?;y;a;dialekt\nc;C?;x;borte;dialekt\n',
  );
  expect(warnings.map(({ code }) => code)).toEqual([
    'variants.warning.no-original',
    'variants.warning.own-expectations',
  ]);
});

test('an added variant in lower case does not take the place of its original', async () => {
  await upload('input;contains;group\nHva er fristen?;uker;frist\n');
  expect(
    await upload('input;contains;group;variant\nhva er fristen?;uker;frist;lower-case\n', { mode: 'add' }),
  ).toMatchObject({ cases: 2 });
});

test('adding a variant to a gated case takes no manage-gates, but changing its kind does', async () => {
  await Promise.all([world.saveDraft(), world.saveCases([first])]);
  await world.saveGate([atLeast(0.9)]);
  const added = variant(first, 'dialekt', { expected: first.expected });
  await edit({ put: [added] }, WITHOUT_HOLDOUT);
  expect(await byId(({ group }) => group)).toEqual({ c0: 'c0', 'c0-dialekt': 'c0' });
  const { body } = await world
    .http('post', '/test-sets/basics/edits', WITHOUT_HOLDOUT)
    .send({ basedOn: 2, put: [{ ...added, variant: 'annen' }] });
  expect(body.code).toBe('gated-cases');
});

test("variants follow their original's expectations and group, keep expectations of their own, and go when it goes", async () => {
  await world.saveCases([
    ...withVariants([first, second]),
    variant(first, 'nynorsk', { expected: { contains: 'saka' } }),
  ]);
  await edit({ put: [{ ...first, group: 'ny', expected: { contains: 'svar' } }] });
  expect(await byId(({ group, steps }) => [group, ...steps[0].expected.contains])).toEqual({
    c0: ['ny', 'svar'],
    'c0-dialekt': ['ny', 'svar'],
    'c0-nynorsk': ['ny', 'saka'],
    c1: ['c1', 'sak'],
    'c1-dialekt': ['c1', 'sak'],
  });
  await edit({ remove: ['c0'] });
  expect(Object.keys(await byId(Boolean))).toEqual(['c1', 'c1-dialekt']);
});

test('locking an original hides its variants in every version, also one that was removed, and opening it opens them', async () => {
  // They are on one passage, and are told apart by what they expect.
  const [one, other] = [
    { ...first, group: 'side' },
    { ...second, group: 'side', expected: { contains: 'svar' } },
  ];
  await world.saveCases([
    one,
    variant(one, 'dialekt', { group: 'side' }),
    variant(one, 'gammel', { group: 'side' }),
    other,
    variant(other, 'dialekt', { group: 'side' }),
  ]);
  await edit({ remove: ['c0-gammel'] });
  await edit({ put: [{ ...one, split: 'holdout' }] });
  for (const version of [1, 2, 3]) expect(await shownIn(version)).toEqual(['c1', 'c1-dialekt']);
  expect((await world.http('get', '/test-sets/basics/versions/3')).body.holdoutCases).toBe(2);

  await edit({ put: [variant(one, 'dialekt', { group: 'side', expected: one.expected, split: 'open' })] });
  expect(await shownIn('latest')).toEqual(['c1', 'c1-dialekt']);
  await edit({ put: [{ ...one, split: 'open' }] });
  expect(await shownIn('latest')).toEqual(['c0', 'c0-dialekt', 'c1', 'c1-dialekt']);
});

test('locking a variant locks its original, and a new variant of a locked case is locked', async () => {
  await world.saveCases([...withVariants([first]), { ...second, split: 'holdout' }, variant(second, 'dialekt')]);
  expect(await shownIn(1)).toEqual(['c0', 'c0-dialekt']);
  await edit({ put: [variant(first, 'dialekt', { expected: first.expected, split: 'holdout' })] });
  expect([await shownIn(1), await shownIn(2)]).toEqual([[], []]);
});

test('erasing an original erases its variants', async () => {
  await world.saveCases(withVariants([first, second]));
  await world.http('post', '/test-sets/basics/erasures').send({ case: 'c0', reason: 'Krav om sletting.' }).expect(200);
  expect(await world.sql(`SELECT FROM case_texts WHERE body::text LIKE '%sak 0%'`)).toEqual([]);
  expect(Object.keys(await byId(Boolean))).toEqual(['c1', 'c1-dialekt']);
});
