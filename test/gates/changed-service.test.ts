import { Comparisons } from '#platform';
import { firstOrAll } from '../support/exhaustive.ts';
import { checkedCases, eventually, SERVICE_MODEL, useWorld } from '../support/world.ts';
import { atLeast, codesOf, gateSteps, noWorse, numberIn, specWith } from './support.ts';

const world = useWorld();
const { gated, failFirst, release, trySpec } = gateSteps(world);

const [SPRING, AUTUMN] = ['2026-03-01', '2026-10-01'].map((date) => ({ servedModel: `${SERVICE_MODEL}-${date}` }));

describe('after three runs at 93%', () => {
  let earlier;
  beforeEach(async () => {
    await gated(checkedCases(100), [atLeast(0.6)]);
    failFirst(7);
    earlier = [await world.rerun(), await world.rerun(), await world.rerun()];
  });

  test('a newest run that fails by itself fails the gate, which names its runs and says that the service has changed', async () => {
    failFirst(55);
    const newest = await world.rerun();
    expect(await world.decide()).toMatchObject({
      verdict: 'fail',
      rules: [{ result: { estimate: 0.45 }, runs: [...earlier, newest].map(({ id }) => id) }],
      notices: [{ message: expect.stringMatching(/^The service has changed.*45%.*93%/) }],
    });
    await release({ override: { reason: 'Haster.' } });
  });

  test('a newest run that is clearly worse bars a pass, although it is over the bar', async () => {
    failFirst(25);
    await world.rerun();
    expect(await world.decide()).toMatchObject({
      verdict: 'inconclusive',
      rules: [{ reason: { code: 'gates.reason.changed' } }],
    });
  });

  test('deriving from an old run does not make it the newest', async () => {
    world.answer = ({ input }) => (input === 'q99' ? { error: 'too-long' } : input);
    const old = await world.rerun();
    failFirst(55);
    await world.rerun();
    await world.derive(old, 'retry-errors');
    expect((await world.decide()).verdict).toBe('fail');
  });
});

describe('when the provider serves another snapshot', () => {
  test('the old answers rescue nothing, and the run, the comparison and the decision show the change', async () => {
    await gated(checkedCases(150), [atLeast(0.7)]);
    failFirst(0, SPRING);
    const [first] = [await world.rerun(), await world.rerun()];
    failFirst(84, AUTUMN);
    const newest = await world.rerun();

    const notices = [{ message: expect.stringMatching(/now serves .* as .*2026-10-01, and earlier .*2026-03-01/) }];
    expect([first.notices, newest.notices]).toMatchObject([[], notices]);
    const comparison = await world.host.get(Comparisons).compare(world.caller, newest.id, { baseline: first.id });
    expect(comparison).toMatchObject({ notices });
    expect(await world.decide()).toMatchObject({
      verdict: 'fail',
      notices,
      rules: [{ result: { estimate: 0.44 }, runs: [newest.id], stoppedRuns: { length: 2 } }],
    });
  });

  test("a pass under the old snapshot lapses once any of the service's runs has met the new one", async () => {
    await gated(checkedCases(40), [atLeast(0.9)]);
    failFirst(0, SPRING);
    const { specHash } = await world.rerun();
    failFirst(0, AUTUMN);
    await world.saveDraft(specWith(1));
    await world.rerun({ cases: ['c0'] });
    expect((await world.decide(specHash)).rules[0].reason.code).toBe('gates.reason.no-run');
    await world.rerun({ specHash });
    expect((await world.decide(specHash)).verdict).toBe('pass');
  });

  test('a run in which the model was swapped gives no pass, and a gateway that always mixes two is known by the next', async () => {
    await gated(checkedCases(40), [atLeast(0.9)]);
    world.answer = ({ input }) => ({ text: input, ...(numberIn(input) < 30 ? SPRING : AUTUMN) });
    expect(codesOf((await world.rerun()).notices)).toEqual(['runs.served.swapped']);
    expect((await world.decide()).verdict).toBe('inconclusive');
    await world.rerun();
    expect((await world.decide()).verdict).toBe('pass');
  });
});

test.each(
  firstOrAll([
    ['under another snapshot', AUTUMN],
    ['under the same one', SPRING],
  ]),
)("a later bad run of the published version %s does not lower the next draft's baseline", async (_, served) => {
  await gated(checkedCases(150), [atLeast(0.2), noWorse(0.1)]);
  failFirst(0, SPRING);
  await world.rerun();
  await release();
  failFirst(84, served);
  for (let runs = 0; runs < 3; runs++) await world.rerun();

  failFirst(60, served);
  await trySpec(specWith(1));
  expect((await world.decide()).rules[1]).toMatchObject({
    verdict: 'fail',
    result: { estimate: expect.closeTo(-0.4) },
  });
  await release({ override: { reason: 'Haster.' } });
});

test('what a run under way has already failed keeps the draft from being published', async () => {
  await gated(checkedCases(100), [atLeast(0.7)]);
  const { specHash } = await world.rerun();
  world.answer = ({ input }) => (numberIn(input) < 8 ? 'feil' : { stall: true });
  const { id } = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  await eventually(async () => (await world.runs.get(world.caller, id)).counts.failed === 8);

  await expect(world.publish({ specHash })).rejects.toMatchObject({
    details: { decision: { rules: [{ stoppedRuns: [id], remedy: { code: 'gates.remedy.wait' }, remedyRun: id }] } },
  });
  await world.runs.cancel(world.caller, id);
  expect((await world.decide()).verdict).toBe('inconclusive');
});
