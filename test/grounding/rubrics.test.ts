import { Rubric } from '#contracts';
import { judgeReply } from '#testing';
import { atLeast, casesWith, gateSteps, OBSERVED } from '../gates/support.ts';
import { useWorld } from '../support/world.ts';
import { PLAIN, saveRubric, scoresOf, TONE, upload } from './support.ts';

const world = useWorld();
const { release } = gateSteps(world);

const put = (name, body, options) => world.http('put', `/rubrics/${name}`, options).send(body);
const BOTH = { rubrics: ['plain', 'tone'] };
const saveBoth = () => Promise.all([saveRubric(world, 'plain', PLAIN), saveRubric(world, 'tone', TONE)]);
const onRubric = (name, rest) => atLeast(1, { ...OBSERVED, metric: `rubric:${name}`, ...rest });

/** Fails the first case's plain language, and finds the second case rude. */
const picky = (request) =>
  judgeReply(
    request,
    ({ text }, { output }) => (/q0|pannekaker/.test(output) && text.includes('vanlige') ? 'fail' : 'pass'),
    undefined,
    {
      level: (_, { output }) => (/q1|pannekaker/.test(output) ? 1 : 2),
    },
  );

test('a change makes a version, the same text makes none, and a stale edit is refused', async () => {
  const versions = [];
  for (const body of [PLAIN, PLAIN, TONE]) versions.push((await put('a', body).expect(200)).body.version);
  expect(versions).toEqual([1, 1, 2]);
  await put('a', { ...PLAIN, basedOn: 1 }).expect(409);
  expect((await world.http('get', '/rubrics/a')).body).toMatchObject({ ...TONE, earlier: [PLAIN] });
  expect((await world.http('get', '/rubrics', { tenant: 'another' })).body.items).toEqual([]);
});

test.each([
  {},
  { ...PLAIN, ...TONE },
  { levels: TONE.levels },
  { ...TONE, min: 4 },
  { ...TONE, min: 1 },
  { criteria: [' '] },
])('%j is no rubric', async (body) => {
  await put('a', body).expect(422);
});

test.each(['en', 'nb'])('the four examples in %s can be saved as they are', async (language) => {
  const { items } = (await world.http('get', '/rubric-examples').set('accept-language', language)).body;
  expect(items.filter(({ criteria, levels, min }) => Rubric.safeParse({ criteria, levels, min }).success)).toHaveLength(
    4,
  );
});

test('each rubric is a metric of its own, in which all criteria must hold or the level be reached', async () => {
  await saveBoth();
  world.judge = picky;
  const run = await world.run(casesWith(BOTH, 4));
  expect(run.metrics).toMatchObject({
    pass: { estimate: 0.5 },
    'rubric:plain': { estimate: 0.75 },
    'rubric:tone': { estimate: 0.75 },
  });
  expect(scoresOf((await world.attempts(run))[1])['rubric:tone']).toMatchObject({
    passed: false,
    criteria: [{ level: { given: 1, of: 3 } }],
  });
  expect(world.judgeRequests[0].input).not.toContain('"min"');
});

test.each(['unsure', 0, 4])('the level %j gives no pass', async (level) => {
  await saveBoth();
  world.judge = (request) => judgeReply(request, undefined, undefined, { level: () => level });
  expect((await world.run(casesWith({ rubrics: ['tone'] }, 1))).counts.unscored).toBe(1);
});

test('a rubric that does not exist is named at the upload, and no run starts', async () => {
  await world.saveDraft();
  expect((await upload(world, 'a.csv', 'input,rubrics\nHei,borte')).warnings).toMatchObject([
    { code: 'rubrics.unknown' },
  ]);
  const { body } = await world.http('post', '/services/assistant/eval-runs').send({ testSet: 'basics' }).expect(422);
  expect(JSON.stringify(body.reasons)).toContain('borte');
});

test('changing a rubric that a gate reads changes the gate, and the old scores give no pass', async () => {
  await saveBoth();
  const run = await world.run(casesWith(BOTH, 3));
  const { version } = await world.saveGate([onRubric('plain')]);
  const stricter = { criteria: ['Er på rim'] };
  expect((await put('plain', stricter, { permissions: ['view', 'manage'] }).expect(403)).body.code).toBe(
    'gated-rubric',
  );

  await put('plain', stricter).expect(200);
  expect((await world.http('get', '/services/assistant/gate')).body.version).toBe(version + 1);
  expect((await world.decide()).verdict).not.toBe('pass');
  expect((await world.runs.get(world.caller, run.id)).hasOlderRubrics).toBe(true);

  world.judge = (request) => judgeReply(request, ({ text }) => (text === 'Er på rim' ? 'fail' : 'pass'));
  const calls = world.serviceRequests.length;
  await world.derive(run, 'score-again');
  expect([(await world.decide()).verdict, world.serviceRequests.length]).toEqual(['fail', calls]);
});

test('the evidence file holds the rubrics that were read, and recomputes their metrics', async () => {
  await saveBoth();
  world.judge = picky;
  await world.run(casesWith(BOTH, 4));
  await world.saveGate([onRubric('plain', { min: 0.75 }), onRubric('tone', { min: 0.75 })]);
  expect(JSON.stringify(await release())).toContain(JSON.stringify(TONE.levels));
});

test('a trial judges saved answers to open cases, and stores nothing', async () => {
  const cases = casesWith({ contains: 'q' }, 3).with(2, {
    id: 'h',
    input: 'q skjult',
    split: 'holdout',
    expected: { contains: 'q' },
  });
  const run = await world.run(cases);
  world.judge = picky;
  const trial = (options) => world.http('post', `/eval-runs/${run.id}/rubric-trials`, options).send(PLAIN);
  const { items } = (await trial().expect(200)).body;
  expect(items.map((item) => [item.case, item.score.passed])).toEqual([
    ['c0', false],
    ['c1', true],
  ]);
  expect([world.serviceRequests.length, world.judgeRequests.length]).toEqual([3, 2]);
  expect((await world.runs.get(world.caller, run.id)).metrics).toEqual(run.metrics);
  await trial({ permissions: ['view'] }).expect(403);
});

test('a judge is reviewed and calibrated for each rubric by itself', async () => {
  await saveBoth();
  const isGood = (text) => Number(/\d+/.exec(text)?.[0]) % 2 === 0;
  world.judge = (request) =>
    judgeReply(request, (_, { output }) => (isGood(output) ? 'pass' : 'fail'), undefined, {
      level: (_, { output }) => (isGood(output) ? 3 : 1),
    });
  const run = await world.run(casesWith(BOTH, 60));
  const step = async (body) =>
    (await world.http('post', `/eval-runs/${run.id}/review/steps?rubric=plain`).send(body).expect(200)).body;
  let turn = await step({});
  expect(turn).toMatchObject({ rubric: PLAIN, answer: { steps: [{ expected: { rubrics: ['plain'] } }] } });
  while (turn.answer)
    turn = await step({
      label: { ticket: turn.answer.ticket, verdict: isGood(turn.answer.steps[0].input) ? 'pass' : 'fail' },
    });

  const verdictOn = async (name) => {
    await world.saveGate([onRubric(name, { min: 0.5, requireCalibratedJudge: true })]);
    return (await world.decide()).rules[0].verdict;
  };
  expect(await verdictOn('plain')).toBe('pass');
  expect(await verdictOn('tone')).not.toBe('pass');
  expect((await world.http('get', '/reviews')).body.items.map(({ rubric }) => rubric)).toEqual(['tone']);

  await saveRubric(world, 'plain', { criteria: ['Er på rim'] });
  await world.derive(run, 'score-again');
  expect(await verdictOn('plain')).not.toBe('pass');
});

test('a level that passed does not still pass when scored again after the lowest level was raised', async () => {
  await saveBoth();
  world.judge = picky;
  const run = await world.run(casesWith(BOTH, 4).slice(2));
  await world.saveGate([onRubric('tone')]);
  await saveRubric(world, 'tone', { ...TONE, min: 3 });
  const again = await world.derive(run, 'score-again');
  expect(again.metrics).toMatchObject({ 'rubric:tone': { estimate: 0 }, 'rubric:plain': { estimate: 1 } });
  expect((await world.decide()).verdict).toBe('fail');
});
