import { TestSets } from '#platform';
import { correctedPassRate } from '#rules';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SPEC, useWorld } from '../support/world.ts';
import { casesOf, judgeByWords, reviewing } from './support.ts';

const world = useWorld();
const review = reviewing(world);

const REVIEWER = { actor: 'reviewer', permissions: ['review'] };

const waiting = async (query = {}) =>
  (
    await world
      .http('get', '/reviews', { permissions: ['review'] })
      .query(query)
      .expect(200)
  ).body;

beforeEach(() => {
  world.judge = judgeByWords;
});

test('the sample holds what the judge was asked, and no verdict, check, reasoning or id', async () => {
  const expected = { criteria: 'Er riktig', reference: 'Fasit', contains: 'absent' };
  const run = await world.run([{ id: 'named', input: 'bad spurned', expected }]);
  const { body } = await world.http('post', `/eval-runs/${run.id}/review/steps`, { permissions: ['review'] }).send({});
  expect(body).toEqual({
    labelled: 0,
    labelledByYou: 0,
    left: 1,
    calibrates: true,
    answer: {
      ticket: 1,
      steps: [
        {
          input: 'bad spurned',
          answer: { text: 'bad spurned' },
          expected: { criteria: ['Er riktig'], reference: 'Fasit' },
        },
      ],
    },
  });
});

test('each judged case comes once, in an order of its own, however many repetitions it has', async () => {
  const judged = casesOf({ bothPass: 8, bothFail: 8 });
  const unjudged = checkedCases(3).map((each) => ({ ...each, id: `checked-${each.id}` }));
  const shown = await review.label(await world.run([...judged, ...unjudged], { repetitions: 2 }));
  const inputs = judged.map(({ input }) => input);
  expect([shown.length, new Set(shown)]).toEqual([16, new Set(inputs)]);
  expect(shown).not.toEqual(inputs);
});

test('a reviewer can neither pass over an answer, draw again nor change a label', async () => {
  const run = await world.run(casesOf({ bothPass: 5 }));
  const first = await review.step(run);
  expect(await review.step(await world.derive(run, 'judge-again'))).toEqual(first);
  await expect(review.step(run, { ticket: 2, verdict: 'pass' })).rejects.toMatchObject({ code: 'review-moved-on' });
  await review.step(run, { ticket: 1, verdict: 'fail' });
  await expect(review.step(run, { ticket: 1, verdict: 'pass' })).rejects.toMatchObject({ code: 'review-moved-on' });
  expect(await review.labels(run)).toMatchObject([
    { judgeVerdict: 'pass', labels: [{ verdict: 'fail', source: null }] },
  ]);
  expect((await world.wait(run)).counts.passed).toBe(5);
});

test('reviewers at once get different answers, and one that is left goes to the next who asks', async () => {
  const run = await world.run(casesOf({ bothPass: 3 }));
  const turns = await Promise.all(['a', 'b'].map((actor) => review.step(run, undefined, { actor })));
  expect(new Set(turns.map(({ answer }) => answer.ticket))).toEqual(new Set([1, 2]));
  await world.sql(`UPDATE sampled_answers SET shown_at = now() - interval '1 hour'`);
  expect((await review.step(run, undefined, { actor: 'c' })).answer.ticket).toBe(1);
});

test('an answer is free as soon as its reviewer leaves, and hers again if nobody has taken it', async () => {
  const run = await world.run(casesOf({ bothPass: 3 }));
  const step = async () => (await world.http('post', `/eval-runs/${run.id}/review/steps`).send({})).body.answer.ticket;
  const leave = async () => (await world.http('delete', `/eval-runs/${run.id}/review/hold`)).body.released;
  expect([await step(), await leave(), await leave(), await step(), await leave()]).toEqual([1, 1, 0, 1, 1]);
  expect((await review.step(run, undefined, REVIEWER)).answer.ticket).toBe(1);
  expect([await leave(), await step()]).toEqual([0, 2]);
});

test('an answer that is held for another is given out when no other is left, and its first label stands', async () => {
  const run = await world.run(casesOf({ bothPass: 2 }));
  const [a, b] = [{ actor: 'a' }, { actor: 'b' }];
  await expect(review.step(run, { ticket: 1, verdict: 'pass' }, a)).rejects.toMatchObject({ code: 'review-moved-on' });
  await review.step(run, undefined, a);
  expect(await review.step(run, undefined, b)).toMatchObject({ left: 2, answer: { ticket: 2 } });
  expect(await review.step(run, { ticket: 2, verdict: 'pass' }, b)).toMatchObject({ left: 1, answer: { ticket: 1 } });

  expect(await review.step(run, { ticket: 1, verdict: 'fail' }, a)).toMatchObject({ labelledByYou: 1, answer: null });
  await expect(review.step(run, { ticket: 1, verdict: 'pass' }, b)).rejects.toMatchObject({ code: 'review-moved-on' });
  expect(await review.step(run, undefined, b)).toMatchObject({ labelled: 2, labelledByYou: 1, left: 0 });
});

test("what waits for a reviewer is counted without locked cases and others' labels, and says nothing of the result", async () => {
  const locked = casesOf({ bothFail: 2 }, { split: 'holdout' }).map((each) => ({ ...each, id: `h-${each.id}` }));
  const unjudged = checkedCases(2).map((each) => ({ ...each, id: `checked-${each.id}` }));
  const run = await world.run([...casesOf({ bothPass: 3 }), ...locked, ...unjudged], { repetitions: 2 });
  const names = { service: 'assistant', testSet: 'basics' };
  const entry = { run: run.id, ...names, titles: names, createdAt: run.createdAt };
  expect(await waiting()).toEqual({ items: [{ ...entry, labelledByYou: 0, left: 3 }], nextCursor: null });

  await review.label(run, { count: 1, caller: REVIEWER });
  await review.label(run, { count: 1, caller: { permissions: ['review'] } });
  expect((await waiting()).items).toEqual([{ ...entry, labelledByYou: 1, left: 1 }]);
  await review.label(run, { caller: REVIEWER });
  expect((await waiting()).items).toEqual([]);
});

slowTest(
  'the latest judged run of each whole test set waits, until its texts are erased or its service is archived',
  async () => {
    await world.run(casesOf({ bothPass: 2 }));
    const latest = await world.rerun();
    await world.rerun({ cases: ['c0'] });
    await world.rerun({ judge: false });
    const matrix = { models: [SPEC.model, 'gpt-6-sol'] };
    const { confirmation } = (await world.http('post', '/services/assistant/matrix-estimates').send(matrix)).body;
    await world
      .http('post', '/services/assistant/matrices')
      .send({ ...matrix, confirmation })
      .expect(202);
    await world.untilIdle();
    await world.saveCases(casesOf({ bothPass: 101 }), 'large');
    const large = await world.rerun({ testSet: 'large' });
    await world.saveCases(checkedCases(1), 'checked');
    await world.rerun({ testSet: 'checked' });

    await world.http('patch', '/services/assistant').send({ title: 'Veileder' }).expect(200);
    const first = await waiting({ limit: 1 });
    expect(first.items).toMatchObject([
      { run: large.id, left: 100, titles: { service: 'Veileder', testSet: 'large' } },
    ]);
    expect(await waiting({ cursor: first.nextCursor })).toMatchObject({
      items: [{ run: latest.id }],
      nextCursor: null,
    });
    await world.http('post', `/eval-runs/${large.id}/expiry`).send({}).expect(200);
    expect((await waiting()).items).toMatchObject([{ run: latest.id }]);
    await world.http('patch', '/services/assistant').send({ archived: true }).expect(200);
    expect((await waiting()).items).toEqual([]);
  },
);

test('a labelled answer names its case as it is today, also when another has taken its id', async () => {
  const [renamed, removed] = casesOf({ onlyJudgePasses: 2 });
  const run = await world.run([renamed, removed]);
  await review.upload(run, [renamed, removed]);
  const edit = (changes) => world.host.get(TestSets).edit(world.caller, 'basics', changes);
  await edit({ basedOn: 1, put: [{ ...renamed, id: 'new' }], renamed: [{ from: 'c0', to: 'new' }], remove: ['c1'] });
  await edit({ basedOn: 2, put: [{ id: 'c0', input: 'Something else altogether', expected: 'x' }] });
  expect(await review.labels(run)).toMatchObject([
    { case: 'c0', currentCase: 'new' },
    { case: 'c1', currentCase: null },
  ]);
});

test('the pass rate is corrected by sampled labels, also once the answers are judged again', async () => {
  const run = await world.run(casesOf({ bothPass: 6, onlyPersonPasses: 1, onlyJudgePasses: 3, bothFail: 2 }));
  await review.label(run);
  const table = [
    [6, 1],
    [3, 2],
  ];
  expect((await review.of(run)).correctedPassRate).toEqual({
    ...correctedPassRate(table, 9, 12),
    labels: 12,
    skipped: 0,
    openOnly: false,
  });

  world.judge = (request) => judgeByWords({ ...request, input: request.input.replaceAll('spurned', 'liked') });
  const lenient = await world.derive(run, 'judge-again');
  expect(lenient.counts.passed).toBe(12);
  expect((await review.of(lenient)).correctedPassRate.estimate).toBeCloseTo(7 / 12);
});

test('a label cannot pass an answer that another check fails', async () => {
  const [decided, ...rest] = casesOf({ bothPass: 1, onlyPersonPasses: 3 });
  const run = await world.run([
    decided,
    ...rest.map((each) => ({ ...each, expected: { ...each.expected, contains: 'absent' } })),
  ]);
  await review.label(run);
  expect((await review.of(run)).correctedPassRate).toMatchObject({ estimate: 0.25, labels: 1 });
});

test('holdout is kept from a reviewer who may not see it, and the corrected rate says so', async () => {
  const holdout = casesOf({ bothFail: 30 }, { split: 'holdout' }).map((each) => ({ ...each, id: `h-${each.id}` }));
  const run = await world.run([...casesOf({ bothPass: 12 }), ...holdout]);
  expect((await review.label(run, { caller: REVIEWER })).join()).not.toMatch('bad');
  expect((await review.of(run)).correctedPassRate).toMatchObject({ estimate: 1, openOnly: true });

  await review.label(run);
  expect((await review.of(run)).correctedPassRate).toMatchObject({
    estimate: expect.closeTo(12 / 42),
    openOnly: false,
  });
  const listed = await review.labels(run, {}, { permissions: ['view'] });
  expect(listed.filter(({ hidden }) => hidden)).toHaveLength(30);
  expect(JSON.stringify(listed)).not.toMatch('bad');
});

test('an answer that people passed becomes the reference of a new case, and holdout stays holdout', async () => {
  const [open, hidden] = casesOf({ onlyPersonPasses: 1, onlyJudgePasses: 1 });
  const run = await world.run([open, { ...hidden, split: 'holdout' }]);
  await review.label(run);
  const add = (id, permissions) => world.http('post', `/eval-runs/${run.id}/cases`, { permissions }).send({ case: id });
  await add('c1', ['manage']).expect(404);
  for (const id of ['c0', 'c0', 'c1']) await add(id).expect(201);

  const { body } = await world.http('get', '/test-sets/basics-reviewed/versions/2/cases');
  expect(body.items).toMatchObject([
    { split: 'open', steps: [{ input: open.input, expected: { criteria: ['Er riktig'], reference: open.input } }] },
    { split: 'holdout', notes: expect.stringContaining(hidden.input) },
  ]);
  expect(body.items[1].steps[0].expected).toEqual({ criteria: ['Er riktig'] });
  expect((await world.http('get', '/services/assistant/test-sets')).body.items).toEqual(['basics', 'basics-reviewed']);
});

test('an answer that is kept a second time leaves its case as it has been improved, and none is kept from the archive', async () => {
  const run = await world.run(casesOf({ onlyPersonPasses: 1 }));
  const keep = (testSet) => world.http('post', `/eval-runs/${run.id}/cases`).send({ case: 'c0', testSet });
  const { body } = await keep('kept').expect(201);
  const put = [{ id: body.case, input: 'Bedre', expected: { criteria: 'Er presis' } }];
  await world.http('post', '/test-sets/kept/edits').send({ basedOn: 1, put });
  expect((await keep('kept').expect(201)).body).toEqual({ ...body, version: 2 });

  await world.http('patch', '/services/assistant').send({ archived: true }).expect(200);
  await keep('other').expect(409);
  await world.http('get', '/test-sets/other/versions/1').expect(404);
});
