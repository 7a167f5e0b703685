import { Erasure } from '#platform';
import { judgeReply } from '#testing';
import { atLeast, gateSteps, OBSERVED, specWith } from '../gates/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { eventually, fairJudge, JUDGE_MODEL, judgedCases, useWorld } from '../support/world.ts';

const PANEL = [JUDGE_MODEL, 'gemini-4-pro', 'mistral-large'];
const world = useWorld((settings) => ({
  ...settings,
  models: { ...settings.models, 'gemini-4-pro': { connection: 'first' } },
  judges: PANEL,
}));
const { gated, failFirst, trySpec, passUnconfirmed, release } = gateSteps(world);

const failing = (request) => judgeReply(request, () => 'fail');
const get = async (path) => (await world.http('get', path).expect(200)).body;
const triesOf = async ({ id }, testCase) =>
  (await get(`/eval-runs/${id}/verdicts?case=${testCase}&repetition=1`)).hearings.flatMap(({ tries }) => tries);

/** The run, with how many calls the judges got meanwhile. */
async function counted(work) {
  const before = world.judgeRequests.length;
  return { ...(await work()), asked: world.judgeRequests.length - before };
}

test('repetitions that are judged at once share one verdict, and only its call is paid for', async () => {
  world.judge = (request) => ({ text: fairJudge(request), delayMs: 30 });
  const run = await counted(() => world.run(judgedCases(2), { repetitions: 4 }));
  expect(run).toMatchObject({ asked: 2, reusedVerdicts: 6, counts: { passed: 8 }, usage: { judges: { calls: 2 } } });
});

test('a new spec pays only for the answers that it changes, and provenance names the run that asked', async () => {
  const first = await world.run(judgedCases(20));
  world.answer = ({ input }) => (input.endsWith('0') ? `${input}!` : input);
  world.judge = failing;
  const run = await counted(() => world.run(judgedCases(20), { spec: specWith(1), concurrency: 1 }));
  expect(run).toMatchObject({ asked: 2, counts: { passed: 18, failed: 2 } });
  expect(await get(`/eval-runs/${run.id}/provenance`)).toMatchObject({ reusedVerdicts: 18 });
  expect(await triesOf(run, 'c1')).toEqual([{ ...(await triesOf(first, 'c1'))[0], reusedFrom: first.id }]);
  expect((await triesOf(run, 'c0'))[0].reusedFrom).toBeUndefined();
});

test('a run with nothing new makes one call to see who answers for the judge, and that call changes no verdict', async () => {
  await world.run(judgedCases(10));
  world.judge = failing;
  expect(await counted(() => world.rerun())).toMatchObject({ asked: 1, counts: { passed: 10 } });
});

test('once another model answers for the judge, none of the old verdicts is reused', async () => {
  await world.run(judgedCases(10));
  world.judge = (request) => ({ text: failing(request), servedModel: `${JUDGE_MODEL}-2027` });
  const run = await counted(() => world.rerun());
  expect(run).toMatchObject({ asked: 10, counts: { failed: 10 }, judges: [{ servedModels: [`${JUDGE_MODEL}-2027`] }] });
});

test('another tenant, judge, criterion or language is another question', async () => {
  await world.run(judgedCases(3));
  const stricter = judgedCases(3).map((each) => ({ ...each, expected: { criteria: 'Er helt riktig' } }));
  const runs = [
    await counted(() => world.rerun({ judge: 'mistral-large' })),
    await counted(() => world.rerun({ language: 'nb' })),
    await counted(() => world.run(stricter)),
  ];
  world.tenant += '-other';
  runs.push(await counted(() => world.run(judgedCases(3))));
  expect(runs.map(({ asked }) => asked)).toEqual([3, 3, 3, 3]);
});

test.each([
  ['unsure', (request) => judgeReply(request, () => 'unsure')],
  ['no verdict', () => 'godkjent'],
])('a reply that is %s is not kept', async (_, judge) => {
  world.judge = judge;
  await world.run(judgedCases(2));
  world.judge = fairJudge;
  expect(await world.rerun()).toMatchObject({ reusedVerdicts: 0, counts: { passed: 2 } });
});

slowTest("each of a panel's members keeps its verdicts, and so does each step of a conversation", async () => {
  const steps = ['a', 'b'].map((input) => ({ input, expected: { criteria: 'Er riktig' } }));
  world.judge = (request) => judgeReply(request, (_, { input }) => (input === 'a' ? 'pass' : 'fail'));
  await world.run([{ id: 'c0', steps }], { judge: PANEL });
  world.judge = fairJudge;
  const run = await counted(() => world.rerun({ judge: PANEL }));
  expect(run).toMatchObject({ asked: 3, reusedVerdicts: 6 });
  expect((await world.attempts(run))[0].scores.flatMap(({ judge, passed }) => (judge ? passed : []))).toEqual([
    true,
    false,
  ]);
});

test('a verdict is not reused once its judge is kin to the model that answered', async () => {
  await world.run(judgedCases(2));
  world.answer = ({ input }) => ({ text: input, servedModel: 'claude-haiku-5-5' });
  world.judge = failing;
  expect(await world.rerun()).toMatchObject({ reusedVerdicts: 0, counts: { failed: 2 } });
});

test('judging again asks anew, and gives a later run none of its luck', async () => {
  world.judge = failing;
  const first = await world.run(judgedCases(3));
  world.judge = fairJudge;
  expect(await counted(() => world.derive(first, 'judge-again'))).toMatchObject({ asked: 3, counts: { passed: 3 } });
  expect((await world.rerun()).counts.failed).toBe(3);
});

test.each(['by itself', 'by hand', 'after a change of the gate'])(
  'a confirming run that is started %s asks anew, so a lucky verdict confirms nothing',
  async (how) => {
    await gated(judgedCases(4), [atLeast(1, OBSERVED)]);
    world.judge = failing;
    await trySpec(specWith(0), failFirst(4));
    world.judge = fairJudge;
    await world.rerun({ cases: ['c0', 'c1'] }, failFirst(0));
    await world.rerun({ cases: ['c2', 'c3'] });
    world.judge = failing;
    if (how !== 'by itself') await passUnconfirmed(judgedCases(4), specWith(1));
    if (how === 'after a change of the gate') await world.saveGate([atLeast(0.9, OBSERVED)]);
    expect((await trySpec(specWith(1))).runs.at(-1)).toMatchObject({ reusedVerdicts: 0, counts: { failed: 4 } });
    expect((await world.decide()).verdict).toBe('fail');
  },
);

test('a confirming run asks anew also where the run that it confirms did, so that no third is needed', async () => {
  await gated(judgedCases(4), [atLeast(1, OBSERVED)]);
  world.answer = ({ input }) => (input.endsWith('0') ? { error: 'too-long' } : input);
  for (const spaces of [0, 1]) await trySpec(specWith(spaces));
  await passUnconfirmed(judgedCases(4), specWith(1));
  expect((await trySpec(specWith(1))).runs).toMatchObject([{ reusedVerdicts: 0 }]);
  expect((await world.decide()).verdict).toBe('pass');
});

test('two runs from before the gate that share their verdicts do not confirm each other', async () => {
  failFirst(4);
  await world.run(judgedCases(4));
  failFirst(0);
  for (let round = 0; round < 2; round++) await trySpec(specWith(1));
  await world.saveGate([atLeast(1, OBSERVED)]);
  expect((await world.decide()).rules[0].reason.code).toBe('gates.reason.unconfirmed');
  expect((await release({ override: { reason: 'Haster.' } })).decision.verdict).toBe('inconclusive');
});

slowTest(
  "a run that waits for another run's call can be cancelled, and is not left waiting if that one is",
  async () => {
    world.judge = () => ({ stall: true });
    const asking = await world.start(judgedCases(1));
    await eventually(() => world.judgeRequests.length === 1);
    const [cancelled, waiting] = [await world.start(judgedCases(1)), await world.start(judgedCases(1))];
    await eventually(async () => (await world.sql('SELECT FROM answers')).length === 3);
    expect((await world.wait(await world.runs.cancel(world.caller, cancelled.id))).state).toBe('cancelled');
    world.judge = fairJudge;
    await world.runs.cancel(world.caller, asking.id);
    expect((await world.wait(waiting)).counts.passed).toBe(1);
  },
);

test('verdicts are found whether a run reads all the keys or looks each one up', async () => {
  const { id } = await world.run(judgedCases(30));
  expect((await world.rerun()).reusedVerdicts).toBe(30);
  await world.sql(
    'INSERT INTO verdicts (key, run_id, position, repetition) SELECT gen_random_uuid(), $1, 0, 1 FROM generate_series(1, 2000)',
    [id],
  );
  expect((await world.rerun()).reusedVerdicts).toBe(30);
});

test('expiry and erasure take a verdict out of use', async () => {
  const cases = [...judgedCases(2), { id: 'k', input: 'Hvem?', expected: { criteria: 'Er riktig' } }];
  world.answer = ({ input }) => (input === 'Hvem?' ? 'Kari Nordmann' : input);
  const first = await world.run(cases);
  const kept = async () => (await world.sql('SELECT FROM verdicts')).length;
  expect(await kept()).toBe(3);
  await world.http('post', '/text-erasures').send({ text: 'Kari Nordmann', reason: 'Sak 1' }).expect(200);
  await world.host.get(Erasure).eraseCase(world.caller, 'basics', { case: 'c1', reason: 'Sak 2' });
  expect(await kept()).toBe(1);
  await world.host.get(Erasure).expireRun(world.caller, first.id);
  expect([await kept(), (await world.rerun()).reusedVerdicts]).toEqual([0, 0]);
});

test('another test set shares the verdicts of open cases, and cannot confirm a guess at a holdout case', async () => {
  const [open, hidden, hiddenLater] = judgedCases(3);
  await world.run([open, { ...hidden, split: 'holdout' }, hiddenLater]);
  await world.saveCases([open, { ...hidden, split: 'holdout' }, { ...hiddenLater, split: 'holdout' }]);
  await world.saveCases([hidden, hiddenLater, open], 'guesses');
  const guesses = await world.rerun({ testSet: 'guesses' });
  expect(guesses.reusedVerdicts).toBe(1);
  expect((await triesOf(guesses, 'c0'))[0].reusedFrom).toBeDefined();
});
