import { atLeast, gateSteps, numberIn } from '../gates/support.ts';
import { WITHOUT_HOLDOUT } from '../proposals/support.ts';
import { useWorld } from '../support/world.ts';
import { originals, PARITY, variant, withVariants } from './support.ts';

const world = useWorld();
const { gated, release } = gateSteps(world);

const failDialect = (count) => {
  world.answer = ({ input }) => (input.startsWith('dialekt') && numberIn(input) < count ? 'Skjønner ikke.' : input);
};
const parityOf = async ({ id }, query = '', options) =>
  (await world.http('get', `/eval-runs/${id}/parity${query}`, options).expect(200)).body;

test('a run shows each kind against its originals, lists the pairs that differ, and hides the locked ones', async () => {
  const cases = originals(40).with(0, { ...originals(1)[0], split: 'holdout' });
  await gated(
    cases.flatMap((each) => [each, variant(each, 'dialekt'), variant(each, 'name')]),
    [atLeast(0.5), PARITY],
  );
  failDialect(16);
  const run = await world.rerun();

  const { kinds, items, nextCursor } = await parityOf(run, '?limit=2', WITHOUT_HOLDOUT);
  expect(kinds).toMatchObject([
    {
      variant: 'dialekt',
      originals: 1,
      variants: 0.6,
      difference: { estimate: -0.4, n: 40 },
      standing: 'outside',
      differing: 16,
    },
    { variant: 'name', difference: { estimate: 0 }, standing: 'within', differing: 0, groupsNeeded: 36 },
  ]);
  expect(items).toEqual([
    { variant: 'dialekt', case: 'c0-dialekt', passed: 0, original: { case: 'c0', passed: 1 } },
    {
      variant: 'dialekt',
      case: 'c1-dialekt',
      passed: 0,
      input: `dialekt: ${cases[1].input}`,
      original: { case: 'c1', passed: 1, input: cases[1].input },
    },
  ]);
  expect((await parityOf(run, `?cursor=${nextCursor}`)).items).toHaveLength(14);
  expect((await parityOf(run, '?variant=name')).items).toEqual([]);
  expect(await world.decide()).toMatchObject({
    verdict: 'fail',
    rules: [
      { verdict: 'pass' },
      { result: kinds[0].difference, reason: { message: expect.stringContaining('"dialekt"') } },
    ],
  });
});

test('an even service is published, its evidence verifies, and the report has the results by group', async () => {
  const cases = originals(40).map((each) => ({ ...each, language: 'nb' }));
  await gated(
    cases.flatMap((each) => [each, variant(each, 'nynorsk', { language: 'nn' })]),
    [atLeast(0.9), PARITY],
  );
  await world.rerun();
  const core = await release();
  expect(core.testSets[0].variants.slice(0, 2)).toEqual([
    [1, 'nynorsk', [0]],
    [3, 'nynorsk', [2]],
  ]);
  const { text } = await world.http('get', '/services/assistant/versions/1/evidence?format=html').buffer().expect(200);
  expect(text.replaceAll(/<[^>]+>|\s+/g, ' ').replaceAll(/ +/g, ' ')).toMatch(
    /Results by group.* Nynorsk 100\.0% 100\.0% 0 -8\.\d to \+8\.\d 40 0 .* nb 100\.0% .* nn 100\.0% /,
  );
});

test.each([
  ['removed', (cases) => cases.filter((each) => !each.variant || numberIn(each.input) >= 5)],
  [
    'called originals',
    (cases) =>
      cases.map((each) =>
        numberIn(each.input) < 5 ? { ...each, variant: undefined, expected: { contains: 'sak' } } : each,
      ),
  ],
])('a pass waits for the owner of the gate if failed variants are %s', async (_, change) => {
  const cases = withVariants(originals(10));
  await gated(cases, [atLeast(0.5, { basis: 'observed' }), { ...PARITY, basis: 'observed' }]);
  failDialect(5);
  await world.rerun();
  await world.saveCases(change(cases));
  await world.rerun();
  expect((await world.decide()).rules[1]).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: 'gates.reason.failed-cases-lost' },
  });
});

test('a pass waits for the owner of the gate if it comes from added originals that fail too', async () => {
  const cases = withVariants(originals(4));
  await gated(cases, [atLeast(0.1, { basis: 'observed' }), { ...PARITY, margin: 0.15, basis: 'observed' }]);
  failDialect(1);
  await world.saveCases([...cases, { id: 'ny', group: 'c0', input: 'dialekt 0', expected: { contains: 'sak' } }]);
  await world.rerun();
  expect((await world.decide()).rules[1]).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: 'gates.reason.cases-rescued' },
  });
});

test('a run without variants has nothing to compare', async () => {
  expect(await parityOf(await world.run(originals(1)))).toEqual({
    margin: 0.1,
    kinds: [],
    items: [],
    nextCursor: null,
  });
});
