import { Publishing } from '#platform';
import { judgeReply } from '#testing';
import { eventually, JUDGE_MODEL, SPEC, useWorld } from '../support/world.ts';
import { answersOf, LEAP_DAYS, LIVE, watching } from './support.ts';

const world = useWorld((settings) => ({ ...settings, limits: { waitingAnswers: 400, answerBytes: 5000 } }));
const watch = watching(world);
const PATH = '/services/assistant/live-answers';
const FAITHFUL = { ...LIVE, expected: { faithful: true } };

const setUp = async (live = LIVE) => world.saveDraft().then(() => watch.save({ live }));
const rate = async () =>
  (await watch.history()).live.map(({ pass: { estimate, n, missing } }) => ({ estimate, n, missing }));
const grounded = (count, prefix) =>
  answersOf(count, 'Tre uker.', prefix).map((each) => ({ ...each, sources: [{ id: 's', text: 'Tre uker.' }] }));
const proposals = async () => (await world.http('get', '/test-sets/assistant-live/proposals?limit=1000')).body.items;

test('nothing is taken until a watch is set up, or after it is turned off', async () => {
  const send = async () => (await world.http('post', PATH).send({ answers: answersOf(1) })).body.code;
  expect(await send()).toBe('service-not-found');
  await world.saveDraft();
  expect(await send()).toBe('no-watch');
  await watch.save({ live: LIVE });
  await watch.save({});
  expect(await send()).toBe('no-watch');
  expect(await world.sql('SELECT FROM live_answers')).toEqual([]);
});

test('a sender needs only report, and may write null for what it lacks', async () => {
  await setUp();
  const answers = [
    { id: 7, input: 'Frist?', output: 'Ja.\u0000', sources: null, model: null, at: null, feedback: null },
  ];
  const { body } = await world
    .http('post', PATH, { permissions: ['report'] })
    .send({ answers })
    .expect(202);
  expect(body).toEqual({ received: 1, kept: 1, tooOld: 0 });
  await watch.untilScored();
  expect(await watch.answers()).toMatchObject([{ id: '7', outcome: 'passed' }]);
});

test('only the seeded share is kept, and sending again counts nothing twice', async () => {
  await setUp({ ...LIVE, share: 0.2 });
  const answers = answersOf(1000);
  const { kept } = await watch.take(answers);
  expect(Math.abs(kept - 200)).toBeLessThan(65);
  await Promise.all([watch.score(answers), watch.score([...answers.slice(0, 500), ...answers.slice(0, 500)])]);
  expect(await world.sql('SELECT FROM live_answers')).toHaveLength(kept);
  expect(await rate()).toEqual([{ estimate: 1, n: kept, missing: 0 }]);
});

test('an answer that is picked by its feedback becomes a proposal, and enters no rate', async () => {
  await setUp({ ...LIVE, share: 0 });
  const [down, up, plain] = answersOf(3, 'feil');
  const answers = [
    { ...down, feedback: { helpful: false, comment: 'Galt!' } },
    { ...up, feedback: { helpful: true } },
    plain,
  ];
  await watch.score(answers);
  await watch.score(answers);
  expect(await watch.answers({ helpful: false })).toMatchObject([
    { outcome: 'not-sampled', feedback: { comment: 'Galt!' } },
  ]);
  expect([(await watch.answers()).length, await rate()]).toEqual([2, []]);
  expect(await proposals()).toMatchObject([
    {
      needsEdit: true,
      case: { steps: [{ input: down.input }], origin: { kind: 'live' } },
      liveAnswer: { service: 'assistant' },
    },
  ]);
});

test('feedback that comes later finds its answer, and leaves its place in the rate', async () => {
  await setUp();
  const [answer] = answersOf(1);
  await watch.score([answer]);
  await watch.score([{ ...answer, output: 'feil', feedback: { helpful: false } }]);
  await watch.score([answer]);
  expect(await watch.answers()).toMatchObject([{ output: 'Riktig.', outcome: 'passed', feedback: { helpful: false } }]);
  expect([await rate(), (await proposals()).length]).toEqual([[{ estimate: 1, n: 1, missing: 0 }], 1]);
});

test('a failed answer becomes a test case once staff have written what was expected', async () => {
  await setUp();
  await watch.score(answersOf(1, 'feil'));
  const [{ id, case: proposed }] = await proposals();
  const path = `/test-sets/assistant-live/proposals/${id}`;
  await world.http('put', path).send({ decision: 'accepted' }).expect(409);
  const edited = { id: proposed.id, input: proposed.steps[0].input, expected: { contains: 'uker' } };
  await world.http('put', path).send({ decision: 'accepted', case: edited }).expect(200);
  const { body } = await world.http('post', '/test-sets/assistant-live/proposal-saves').send({});
  expect(body).toMatchObject({ accepted: 1, version: { version: 1 } });
});

test('a fall raises one alarm that says since when and by how much, and opens the answers behind it', async () => {
  await setUp();
  const at = new Date(Date.now() - 3_600_000).toISOString();
  await watch.score(answersOf(100, (n) => (n === 5 ? 'feil' : 'Riktig.')));
  expect(await watch.alarms()).toEqual([]);
  await watch.score(answersOf(100, (n) => (n % 2 ? 'Riktig.' : 'feil'), 'b').map((each) => ({ ...each, at })));
  const [alarm, ...others] = await watch.alarms();
  expect([alarm, others]).toMatchObject([
    { kind: 'live-fell', since: at, rate: { was: 0.9, n: 99 }, endedAt: null },
    [],
  ]);
  expect(alarm.message).toBe(
    'The pass rate of live answers has fallen to 49.5%, and the bar is 90%. Answers counted: 99.',
  );
  const behind = await watch.answers({ alarm: alarm.id });
  expect([behind.length, behind.every(({ id, outcome }) => id.startsWith('b') && outcome === 'failed')]).toEqual([
    50,
    true,
  ]);

  const acknowledge = (body) => world.http('post', `/services/assistant/alarms/${alarm.id}/acknowledgement`).send(body);
  await acknowledge({ reason: ' ' }).expect(400);
  await acknowledge({ reason: 'Søket bygges på nytt.' }).expect(200);
  await acknowledge({ reason: 'Igjen.' }).expect(409);
  await watch.score(answersOf(50, 'feil', 'c'));
  expect(await watch.alarms({ needsAttention: true })).toMatchObject([{ id: alarm.id }]);
  await watch.score(answersOf(100, 'Riktig.', 'd'));
  expect([await watch.alarms({ needsAttention: true }), (await watch.alarms()).length]).toEqual([[], 1]);
});

test('simulated answers end no real alarm', async () => {
  await setUp();
  await watch.score(answersOf(30, 'feil'));
  await watch.score(answersOf(100, 'Riktig.', 'b').map((each) => ({ ...each, simulated: true })));
  expect(await watch.alarms()).toMatchObject([{ simulated: false, endedAt: null }]);
});

test('feedback brings no answer into the rate that a smaller share passed over', async () => {
  await setUp({ ...LIVE, share: 0.000001 });
  await watch.score(answersOf(20, 'feil'));
  await watch.save({ live: LIVE });
  await watch.score(answersOf(20, 'feil').map((each) => ({ ...each, feedback: { helpful: false } })));
  expect([await rate(), (await proposals()).length]).toEqual([[], 20]);
});

test("an earlier version's answers raise no alarm for the next", async () => {
  await setUp();
  for (const version of [1, 2])
    await world.host.get(Publishing).record(world.caller, 'assistant', { version, spec: SPEC });
  const at = new Date(Date.now() - 60_000).toISOString();
  await watch.score(answersOf(30, 'feil').map((each) => ({ ...each, at })));
  expect([await watch.alarms(), await rate()]).toEqual([[], [{ estimate: 0, n: 30, missing: 0 }]]);
});

test('a day without the usual answers, and a round that is a day late, raise alarms', async () => {
  await world.saveDraft();
  await watch.save({ live: LIVE, schedule: LEAP_DAYS });
  await watch.score(
    answersOf(20).map((each) => ({ ...each, at: new Date(Date.now() - 8 * 86_400_000).toISOString() })),
  );
  await world.sql(`UPDATE watches SET heard_at = now() - interval '48 hours'`);
  await world.sql(`UPDATE watch_rounds SET due_at = now() - interval '25 hours'`);
  await world.restart();
  await eventually(async () => (await watch.alarms()).length === 2);
  const open = async () => (await watch.alarms()).flatMap(({ endedAt, reasons }) => (endedAt ? [] : reasons[0].code));
  expect(await open()).toEqual(['watch.obstacle.silent', 'watch.obstacle.overdue']);
  await watch.score(answersOf(1, 'Riktig.', 'b'));
  expect(await open()).toEqual(['watch.obstacle.overdue']);
});

test('an answer that the judge keeps failing on, while it scores others, is given up', async () => {
  await setUp(FAITHFUL);
  world.judge = (request) => (request.input.includes('a0?') ? { error: 'bad-key' } : judgeReply(request));
  await watch.take(grounded(2));
  await world.sql('UPDATE live_answers SET tries = tries + 3');
  await watch.untilScored();
  expect([await rate(), await watch.alarms()]).toEqual([[{ estimate: 1, n: 1, missing: 1 }], []]);
});

test('sending does not wait for the judge, and what was acknowledged is scored after a restart', async () => {
  await setUp(FAITHFUL);
  world.judge = () => new Promise(() => {});
  await watch.take(grounded(3));
  await eventually(() => world.judgeRequests.length === 3);
  expect((await watch.get()).waiting).toBe(3);
  world.judge = (request) => judgeReply(request);
  await world.restart();
  await watch.untilScored();
  expect([await rate(), await watch.alarms()]).toEqual([[{ estimate: 1, n: 3, missing: 0 }], []]);
  expect(
    (await world.sql(`SELECT FROM spending WHERE service = 'assistant' AND purpose = 'judges'`)).length,
  ).toBeGreaterThan(0);
});

test('no judge is kin to the model that answered, or to one that the service declares', async () => {
  await setUp(FAITHFUL);
  await watch.score(grounded(1).map((each) => ({ ...each, model: 'claude-haiku-5' })));
  expect([world.judgeRequests, await rate()]).toEqual([[], [{ estimate: null, n: 0, missing: 1 }]]);
  await world.saveDraft({ model: JUDGE_MODEL, instructions: 'Svar.' });
  await expect(watch.save({ live: FAITHFUL })).rejects.toMatchObject({ code: 'invalid-watch' });
});

test('a service that stops sending passages is said to be unwatched', async () => {
  await setUp(FAITHFUL);
  await watch.score(answersOf(60));
  const [alarm] = await watch.alarms();
  expect(alarm).toMatchObject({
    kind: 'could-not-run',
    source: 'live',
    reasons: [{ code: 'watch.obstacle.unscored' }],
  });
  expect(await watch.answers({ alarm: alarm.id })).toHaveLength(60);
});

test('at the monthly cap answers wait and an alarm says why, and past the limit the sender gets 429', async () => {
  await setUp(FAITHFUL);
  await watch.score(grounded(1));
  const setCap = (cap) => world.http('put', '/usage/monthly-cap').send({ cap }).expect(200);
  await setCap({ amount: 0.000001, currency: 'NOK' });
  await watch.take([...grounded(2, 'b'), ...answersOf(398, 'Uten kilder.', 'c')]);
  await eventually(async () => (await watch.alarms()).length > 0);
  expect(await watch.alarms()).toMatchObject([
    { kind: 'could-not-run', reasons: [{ code: 'spending.refusal.monthly-cap' }] },
  ]);

  const refused = await world
    .http('post', PATH)
    .send({ answers: grounded(5, 'd') })
    .expect(429);
  expect([refused.headers['retry-after'], (await watch.get()).waiting]).toEqual(['30', 400]);
  await world
    .http('post', PATH)
    .send({ answers: grounded(2, 'b') })
    .expect(202);
  expect(world.judgeRequests).toHaveLength(1);

  await setCap(null);
  await watch.untilScored();
  expect(await rate()).toEqual([{ estimate: 1, n: 3, missing: 398 }]);
});

test('a judge that is away costs no verdict', async () => {
  await setUp(FAITHFUL);
  world.judge = () => ({ error: 'bad-key' });
  await watch.take(grounded(2));
  await eventually(async () => (await world.sql('SELECT FROM live_answers WHERE tries > 0')).length === 2);
  world.judge = (request) => judgeReply(request);
  await watch.untilScored();
  expect(await rate()).toEqual([{ estimate: 1, n: 2, missing: 0 }]);
});

test('an answer must be in the language of its question', async () => {
  await setUp({ ...LIVE, expected: { inLanguage: true } });
  const input = 'Kva skal eg gjere når eg ikkje har fått svar?';
  const outputs = [
    'Du kan klage, og då skal du ikkje vente lenger enn ein månad frå i dag.',
    'You can complain if you have not had an answer.',
  ];
  await watch.score(outputs.map((output, id) => ({ id, input, output })));
  expect((await watch.answers()).map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
});

test.each([
  [{ answers: [{ id: 'a', input: 'Frist?' }] }, 400],
  [{ answers: [{ id: 'a', input: 'Frist?', output: 'Ja.', at: '4. januar' }] }, 400],
  [{ answers: [...answersOf(1), { id: 'b', input: 'Frist?', output: 'x'.repeat(5001) }] }, 413],
  [{ answers: answersOf(1001) }, 400],
])('a request with a bad answer is refused whole (%#)', async (body, status) => {
  await setUp();
  await world.http('post', PATH).send(body).expect(status);
  expect(await world.sql('SELECT FROM live_answers')).toEqual([]);
});
