import { Erasure, Estimates, Evaluations } from '#platform';
import { judgeReply } from '#testing';
import { refusalOf } from '../spending/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { ageRuns } from '../support/older-scoring.ts';
import { checkedCases, eventually, fairJudge, judgedCases, SERVICE_MODEL, useWorld } from '../support/world.ts';
import { atLeast, casesWith, codesOf, gateSteps, OBSERVED, specWith } from './support.ts';

const world = useWorld((settings) => ({ ...settings, judges: [...settings.judges, 'mistral-large'] }));
const { gated, failFirst, release, passUnconfirmed, accept, review } = gateSteps(world);

const edited = (cases, index, change) => cases.with(index, { ...cases[index], ...change });
const NEW = { id: 'new', input: 'q100', expected: { contains: 'q' } };
const verdict = async () => (await world.decide()).verdict;

/** Saves the cases and runs what has changed. `calls` are those to the service and to the judge. */
async function runChanged(cases, settings) {
  if (cases) await world.saveCases(cases);
  world.provider.requests.length = 0;
  const run = await world.rerun({ onlyChanged: true, ...settings });
  return { ...run, calls: [world.serviceRequests.length, world.judgeRequests.length] };
}

test('one corrected case costs two calls, controls included, and gives a pass whose evidence says what was carried', async () => {
  const cases = casesWith({ reference: 'Tre uker.' }, 40);
  await gated(cases, [atLeast(0.8)]);
  const first = await world.rerun();
  await world.saveCases(edited(cases, 38, { input: 'q38, rettet' }));
  expect((await world.decide()).rules[0].reason.code).toBe('gates.reason.no-run');
  expect(await world.host.get(Estimates).ofEvaluation(world.caller, 'assistant', { onlyChanged: true })).toMatchObject({
    attempts: 1,
    calls: { answers: 1, judges: 1 },
    saving: { answers: 39, calls: 78, cost: { currency: 'NOK' } },
  });

  const run = await runChanged();
  const carried = { from: first.id, answers: 39, rescored: 0 };
  expect(run).toMatchObject({ calls: [1, 1], carried, counts: { passed: 40 }, usage: { total: { calls: 2 } } });
  expect(await world.decide()).toMatchObject({ verdict: 'pass', rules: [{ result: { n: 40 } }] });
  const signed = (await release()).runs.at(-1);
  expect(signed.carried).toEqual(carried);
  expect(signed.results.map(({ answer }) => answer)).toEqual([first.id, run.id]);

  // The first case is one of the controls, so that one is made again.
  const more = edited(edited(cases, 38, { input: 'q38, rettet' }), 0, { input: 'q0, rettet' });
  expect([(await runChanged(more)).calls, await verdict()]).toEqual([[1, 2], 'pass']);
});

test('answers follow their cases when these move, and only what the service is sent makes it answer again', async () => {
  const talk = (last) => ({ id: 'talk', steps: [{ input: 'hei' }, { input: last, expected: { contains: 'q' } }] });
  const [gone, same, expects, context, language] = judgedCases(5);
  const first = await world.run([gone, same, expects, context, language, talk('q-to')]);
  const run = await runChanged([
    talk('q-tre'),
    { ...language, language: 'nn' },
    { ...context, context: ['Tre uker.'] },
    { ...expects, expected: { ...expects.expected, contains: 'x' } },
    { ...same, tags: ['ny'] },
  ]);
  expect(run.carried).toEqual({ from: first.id, answers: 3, rescored: 2 });
  expect(world.serviceRequests.map(({ input }) => input).sort()).toEqual(['hei', 'q-tre', 'q4']);
  const attempts = await world.attempts(run);
  expect(attempts.map((each) => [each.case, each.output, each.outcome, each.answeredIn])).toEqual([
    ['talk', 'q-tre', 'passed', undefined],
    ['c4', 'q4', 'passed', undefined],
    ['c3', 'q3', 'passed', first.id],
    ['c2', 'q2', 'failed', first.id],
    ['c1', 'q1', 'passed', first.id],
  ]);
  expect(attempts[4].scores).toEqual((await world.attempts(first))[1].scores);
});

test('a carried answer counts once, so carrying a good run again and again never outweighs a bad one', async () => {
  await gated(checkedCases(40), [atLeast(0.8, OBSERVED)]);
  failFirst(20);
  await world.rerun();
  failFirst(0);
  await world.rerun();
  const { result } = (await world.decide()).rules[0];
  for (const _ of [1, 2, 3]) expect((await runChanged()).calls).toEqual([0, 0]);
  expect((await world.decide()).rules[0]).toMatchObject({ verdict: 'fail', result });
});

slowTest('it builds on the newest run, however much luckier an earlier one was', async () => {
  await world.run(checkedCases(4));
  failFirst(2);
  const newest = await world.rerun();
  failFirst(0);
  expect(await runChanged([...checkedCases(4), NEW])).toMatchObject({
    carried: { from: newest.id },
    counts: { failed: 2 },
  });
});

test('it does not make old answers newer than those of a run that came in between', async () => {
  await gated(checkedCases(10), [atLeast(0.7, OBSERVED)]);
  await world.rerun();
  world.answer = ({ input }) => (input === 'q9' ? { stall: true } : input < 'q5' ? 'feil' : input);
  const bad = await world.start(checkedCases(10));
  await eventually(async () => (await world.runs.get(world.caller, bad.id)).counts.passed === 4);
  await world.wait(await world.runs.cancel(world.caller, bad.id));
  failFirst(0);
  expect((await runChanged()).counts.passed).toBe(10);
  expect((await world.decide()).rules[0].reason.code).toBe('gates.reason.stopped-runs');
});

test('it confirms nothing, so the gate still starts a fresh run of every case', async () => {
  await gated(checkedCases(10), [atLeast(0.9, OBSERVED)]);
  failFirst(5);
  await world.rerun();
  await passUnconfirmed(checkedCases(10), specWith(1));

  failFirst(5);
  const evaluations = world.host.get(Evaluations);
  const { id } = await evaluations.start(world.caller, 'assistant', { onlyChanged: true });
  expect((await evaluations.wait(world.caller, id)).runs).toMatchObject([
    { carried: { answers: 10 } },
    { carried: null, counts: { failed: 5 } },
  ]);
  expect(await verdict()).toBe('fail');
});

test.each([
  ['removed', (cases) => cases.slice(1)],
  ['reworded', (cases) => edited(cases, 0, { input: 'q0 ?' })],
  ['made easier', (cases) => edited(cases, 0, { expected: { contains: 'feil' } })],
])('a failed case that is %s and then put back still has its failed answer', async (_, change) => {
  await gated(checkedCases(4), [atLeast(1, OBSERVED)]);
  failFirst(1);
  await world.rerun();
  failFirst(0);
  expect((await runChanged(change(checkedCases(4)))).counts.failed).toBe(0);
  expect((await world.decide()).rules[0].remedy.code).toBe('gates.remedy.accept-cases');
  expect(await runChanged(checkedCases(4))).toMatchObject({ calls: [0, 0], counts: { failed: 1 } });
  expect(await verdict()).toBe('fail');
});

test('cancelling it, starting it twice or resuming an earlier one buys no second try at a changed case', async () => {
  const cases = [...checkedCases(2), NEW, { ...NEW, id: 'slow', input: 'q101' }];
  await world.run(checkedCases(2));
  world.answer = ({ input }) => (input === 'q101' ? { stall: true } : 'feil');
  const stopped = await world.start(cases, { onlyChanged: true });
  await eventually(async () => (await world.runs.get(world.caller, stopped.id)).counts.failed === 1);
  expect(await refusalOf(runChanged())).toEqual(['cannot-run', 'reuse.refusal.under-way']);
  await world.wait(await world.runs.cancel(world.caller, stopped.id));

  failFirst(0);
  expect(await runChanged()).toMatchObject({ calls: [1, 0], counts: { passed: 3, failed: 1 } });
  expect(await refusalOf(world.derive(stopped, 'resume'))).toEqual(['already-continued']);
});

slowTest('it asks again where the service or the judge gave nothing, and keeps the repetitions', async () => {
  await gated(judgedCases(3), [atLeast(1, OBSERVED)]);
  world.answer = ({ input }) => (input === 'q0' ? { error: 'bad-request' } : input);
  world.judge = (request) => (request.input.includes('"q1"') ? 'godkjent' : fairJudge(request));
  expect((await world.rerun({ repetitions: 2 })).counts).toMatchObject({ errored: 2, unscored: 2 });
  failFirst(0);
  world.judge = fairJudge;
  expect(await runChanged()).toMatchObject({ calls: [2, 2], repetitions: 2, counts: { total: 6, passed: 6 } });
  expect(await verdict()).toBe('pass');
});

slowTest('a run that is derived from it stays in its line', async () => {
  await gated(checkedCases(3), [atLeast(1, OBSERVED)]);
  const first = await world.rerun();
  world.answer = () => ({ error: 'bad-request' });
  const run = await runChanged([NEW, ...checkedCases(3)]);
  failFirst(0);
  const retried = await world.derive(run, 'retry-errors');
  expect(retried).toMatchObject({ carried: null, counts: { passed: 4 } });
  const signed = (await release()).runs;
  expect(signed.map(({ origin }) => origin)).toEqual([first.id, first.id, first.id]);
  expect(signed[2].results.map(({ answer }) => answer)).toEqual([retried.id, first.id]);
});

test('another judge scores the carried answers anew, and the gate keeps their first verdicts', async () => {
  await gated(judgedCases(3), [atLeast(1, OBSERVED)]);
  world.judge = (request) => judgeReply(request, () => 'fail');
  await world.rerun();
  world.judge = fairJudge;
  const run = await runChanged(undefined, { judge: 'mistral-large' });
  expect(run).toMatchObject({ calls: [0, 3], counts: { passed: 3 }, judges: [{ model: 'mistral-large' }] });
  expect(await verdict()).toBe('fail');
});

slowTest(
  'a changed rubric or newer scoring rules cost no answer, and the old scores no longer hold a pass back',
  async () => {
    const rubric = (criteria) => world.http('put', '/rubrics/plain').send({ criteria }).expect(200);
    await rubric(['Er streng']);
    await gated(casesWith({ contains: 'q', rubrics: ['plain'] }, 3), [atLeast(1, OBSERVED)]);
    world.judge = (request) => judgeReply(request, ({ text }) => (text === 'Er streng' ? 'fail' : 'pass'));
    await world.rerun();
    await rubric(['Er mild']);
    expect(await runChanged()).toMatchObject({ calls: [0, 3], carried: { rescored: 3 } });
    expect(await verdict()).toBe('pass');

    await ageRuns(world);
    expect(await runChanged()).toMatchObject({ calls: [0, 1], carried: { rescored: 3 } });
    expect(await verdict()).toBe('pass');
  },
);

slowTest('it runs every case, and says why, where there is nothing to build on', async () => {
  const fresh = async (settings) => {
    const { carried, calls, notices } = await runChanged(undefined, settings);
    expect([carried, calls[0] >= 2]).toEqual([null, true]);
    return codesOf(notices).at(-1);
  };
  await gated(checkedCases(2), []);
  expect(await fresh()).toBe('reuse.not-carried.no-run');
  expect(await fresh({ repetitions: 2 })).toBe('reuse.not-carried.repetitions');
  await world.host.get(Erasure).expireRun(world.caller, (await world.rerun()).id);
  expect(await fresh()).toBe('reuse.not-carried.expired');
  await world.saveDraft(specWith(1));
  expect(await fresh()).toBe('reuse.not-carried.no-run');
  const chosen = runChanged(undefined, { cases: ['c0'] });
  expect(await refusalOf(chosen)).toEqual(['invalid-request', 'reuse.refusal.chosen-cases']);
});

test('if a new snapshot answers the changed case there is no pass, and the next run is a fresh one', async () => {
  await gated(checkedCases(3), [atLeast(1, OBSERVED)]);
  await world.rerun();
  failFirst(0, { servedModel: `${SERVICE_MODEL}-2027-01-04` });
  await runChanged([...checkedCases(3), NEW]);
  expect(await verdict()).toBe('inconclusive');
  const { calls, notices } = await runChanged();
  expect([calls[0], codesOf(notices), await verdict()]).toEqual([4, ['reuse.not-carried.other-model'], 'pass']);
});

test('an erased answer keeps its score and stays erased, and carried copies expire with the first run', async () => {
  await gated(checkedCases(3), [atLeast(1, OBSERVED)]);
  world.answer = ({ input }) => (input === 'q0' ? 'Kari Nordmann' : input);
  const first = await world.rerun();
  await world.http('post', '/text-erasures').send({ text: 'Kari Nordmann', reason: 'Sak 1' }).expect(200);
  failFirst(0);
  const run = await runChanged([NEW, ...checkedCases(3)]);
  expect(run.calls).toEqual([1, 0]);
  expect((await world.attempts(run))[1]).toMatchObject({ outcome: 'failed', erased: 'answer' });

  const expected = edited([NEW, ...checkedCases(3)], 1, { expected: { contains: 'q0' } });
  expect(await runChanged(expected)).toMatchObject({ calls: [1, 0], counts: { passed: 4 } });
  await accept();
  expect((await world.host.get(Erasure).expireRun(world.caller, first.id)).runs).toHaveLength(3);
  expect([await world.sql('SELECT FROM answers UNION ALL SELECT FROM attempt_texts'), await verdict()]).toEqual([
    [],
    'pass',
  ]);
});

test('a carried holdout answer stays hidden', async () => {
  const cases = edited(checkedCases(2), 0, { split: 'holdout' });
  await world.run(cases);
  const { id } = await runChanged([NEW, ...cases]);
  const { body } = await world.http('get', `/eval-runs/${id}/attempts`, { permissions: ['view'] }).expect(200);
  expect(body.items.map(({ output }) => output)).toEqual(['q100', undefined, 'q1']);
});

test('an answer that is labelled again in the run that carried it counts once', async () => {
  await gated(judgedCases(6), [atLeast(0.5, OBSERVED)]);
  await review(await world.rerun(), 6, () => 'fail');
  const { reason } = (await world.decide()).rules[0];
  await review(await runChanged(), 6, () => 'fail');
  expect((await world.decide()).rules[0].reason).toEqual(reason);
});
