import { EvidenceFiles, Gates, TestSets } from '#platform';
import { judgeReply } from '#testing';
import { checkedCases, eventually, JUDGE_MODEL, judgedCases, SPEC, useWorld } from '../support/world.ts';

const world = useWorld((settings) => ({
  ...settings,
  judges: [JUDGE_MODEL, 'mistral-large'],
  environments: ['test', 'production'],
}));

const ALL_MUST_PASS = { testSet: 'basics', kind: 'threshold', metric: 'pass', min: 1, basis: 'observed' };
const NO_REGRESSION = { testSet: 'basics', kind: 'no-regression', margin: 0, basis: 'observed' };
const NEXT = { ...SPEC, instructions: 'Ny.' };

const answerWith = (replies) => (world.answer = ({ input }) => replies[input] ?? input);
const verdict = async (specHash) => (await world.decide(specHash)).verdict;

async function gated(cases, rules = [ALL_MUST_PASS], settings) {
  await Promise.all([world.saveDraft(), world.saveCases(cases)]);
  await world.saveGate(rules, settings);
}

test('a pass needs a completed run of the whole current test set, under that hash and in that environment', async () => {
  await gated(checkedCases(2), [ALL_MUST_PASS], { environment: 'production' });
  await world.rerun();
  await world.rerun({ environment: 'production', cases: ['c0', 'c1'] });
  expect(await verdict()).toBe('inconclusive');

  const { specHash } = await world.rerun({ environment: 'production' });
  expect(await verdict()).toBe('pass');
  await world.saveDraft(NEXT);
  expect([await verdict(), await verdict(specHash)]).toEqual(['inconclusive', 'pass']);
  await world.saveCases(checkedCases(3));
  expect((await world.decide(specHash)).rules[0].reason.code).toBe('gates.reason.no-run');
});

test('a run that a gateway answered with another model counts against a pass, never for one', async () => {
  const bySubstitute = (text) => answerWith({ q0: { text, servedModel: 'gpt-6-sol' } });
  await gated(checkedCases(2));
  bySubstitute('q0');
  const { specHash } = await world.rerun();
  expect(await world.decide()).toMatchObject({
    verdict: 'inconclusive',
    notices: [{ code: 'gates.notice.other-model', message: expect.stringContaining('gpt-6-sol') }],
  });

  answerWith({});
  await world.rerun();
  const { version } = await world.publish({ specHash });
  expect((await world.host.get(EvidenceFiles).verify(world.caller, 'assistant', version)).status).toBe('verified');

  bySubstitute('feil');
  await world.rerun();
  expect(await verdict()).toBe('inconclusive');
});

test('an unchanged case keeps its attempts across versions of the test set, wherever it is moved', async () => {
  await gated(checkedCases(2));
  answerWith({ q0: 'feil' });
  await world.rerun();
  await world.saveCases(checkedCases(3).toReversed());
  answerWith({});
  await world.rerun();
  expect(await world.decide()).toMatchObject({
    verdict: 'fail',
    rules: [{ result: { estimate: expect.closeTo(2.5 / 3) } }],
    notices: [{ code: 'gates.notice.added' }],
  });
});

test('a newer run that is running, failed or interrupted never hides a completed one', async () => {
  await gated(checkedCases(2));
  const { id } = await world.rerun();
  for (const error of ['bad-key', 'quota']) {
    answerWith({ q1: { error } });
    await world.rerun();
  }
  answerWith({ q1: { stall: true } });
  const running = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  expect(await world.decide()).toMatchObject({ verdict: 'pass', rules: [{ runs: [id] }] });
  await world.runs.cancel(world.caller, running.id);
});

test('cancelling does not hide a bad run', async () => {
  await gated(checkedCases(2));
  answerWith({ q0: 'feil', q1: { stall: true } });
  const { id } = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  await eventually(async () => (await world.runs.get(world.caller, id)).counts.failed === 1);
  await world.runs.cancel(world.caller, id);
  answerWith({});
  await world.rerun();
  expect(await world.decide()).toMatchObject({ verdict: 'inconclusive', rules: [{ stoppedRuns: [id] }] });
});

test.each([
  ['left running', { stall: true }],
  ['interrupted', { error: 'quota' }],
])('a bad run that is %s counts against a pass by a later run', async (_, reply) => {
  await gated(checkedCases(2));
  answerWith({ q0: 'feil', q1: reply });
  const { id } = await world.runs.start(world.caller, 'assistant', { testSet: 'basics', concurrency: 1 });
  await eventually(() => world.serviceRequests.length === 2);
  answerWith({});
  await world.rerun();
  expect(await world.decide()).toMatchObject({ verdict: 'inconclusive', rules: [{ stoppedRuns: [id] }] });
  await world.runs.cancel(world.caller, id);
});

test('answers that were read in a run without a judge cannot be thrown away by cancelling it', async () => {
  await gated(judgedCases(2));
  answerWith({ q1: { stall: true } });
  const { id } = await world.runs.start(world.caller, 'assistant', { testSet: 'basics', judge: false });
  await eventually(async () => (await world.runs.get(world.caller, id)).counts.unscored === 1);
  await world.runs.cancel(world.caller, id);
  answerWith({});
  await world.rerun();
  expect(await verdict()).toBe('inconclusive');
});

test('choosing another judge than the usual one needs manage-gates', async () => {
  await gated(judgedCases(1));
  const { id } = await world.rerun({ judge: false });
  const post = (path, body) => world.http('post', path, { permissions: ['run'] }).send(body);
  await post('/services/assistant/eval-runs', { testSet: 'basics', judge: 'mistral-large' }).expect(403);
  await post(`/eval-runs/${id}/derived-runs`, { mode: 'judge-again', judge: 'mistral-large' }).expect(403);
  await world.wait(
    (await post(`/eval-runs/${id}/derived-runs`, { mode: 'judge-again', judge: JUDGE_MODEL }).expect(202)).body,
  );
});

test('an error counts against a pass until a retry has filled it in', async () => {
  await gated(checkedCases(2));
  answerWith({ q1: { error: 'too-long' } });
  const first = await world.rerun();
  expect((await world.decide()).rules[0]).toMatchObject({
    verdict: 'inconclusive',
    remedy: { code: 'gates.remedy.fill-in' },
  });
  answerWith({});
  await world.derive(first, 'retry-errors');
  expect(await verdict()).toBe('pass');
});

test('answers that are judged again count under their first verdicts until the new judge is adopted', async () => {
  await gated(judgedCases(2));
  world.judge = (request) => judgeReply(request, () => (request.model === JUDGE_MODEL ? 'fail' : 'pass'));
  const again = await world.derive(await world.rerun(), 'judge-again', { judge: 'mistral-large' });
  expect(again).toMatchObject({ counts: { passed: 2 }, judges: [{ model: 'mistral-large' }] });
  expect(world.serviceRequests).toHaveLength(2);
  expect(await verdict()).toBe('fail');

  await world.saveGate([ALL_MUST_PASS], { adoptedJudge: { model: 'mistral-large' } });
  expect(await world.decide()).toMatchObject({
    verdict: 'pass',
    notices: [{ code: 'gates.notice.judge' }, { code: 'gates.notice.several-judges' }],
  });
});

test('a run without a judge is no pass until its answers have been judged', async () => {
  await gated(judgedCases(2));
  const unjudged = await world.rerun({ judge: false });
  expect(await verdict()).toBe('inconclusive');
  await world.derive(unjudged, 'judge-again');
  expect(await verdict()).toBe('pass');
});

test("the baseline is the published version's attempts by the same judge, and can be run again", async () => {
  await gated(judgedCases(2), [ALL_MUST_PASS, NO_REGRESSION]);
  const { specHash } = await world.rerun();
  await world.publish({ specHash });
  await world.saveDraft(NEXT);
  await world.rerun({ judge: 'mistral-large' });
  expect((await world.decide()).rules[1].reason.code).toBe('gates.reason.other-judge');

  await world.rerun({ specHash, judge: 'mistral-large' });
  expect(await world.decide()).toMatchObject({ verdict: 'pass', baselineVersion: 1 });
});

test('judging again brings the baseline onto a new judge, with no call to the service', async () => {
  await gated(judgedCases(2), [ALL_MUST_PASS, NO_REGRESSION]);
  const baseline = await world.rerun();
  await world.publish({ specHash: baseline.specHash });
  await world.saveDraft(NEXT);
  await world.rerun({ judge: 'mistral-large' });

  world.judge = (request) => judgeReply(request, (_, { input }) => (input === 'q0' ? 'fail' : 'pass'));
  await world.derive(baseline, 'judge-again', { judge: 'mistral-large' });
  expect(world.serviceRequests).toHaveLength(4);
  expect((await world.decide()).rules[1]).toMatchObject({ verdict: 'pass', result: { estimate: 0.5 } });
});

test('the decision points out rules that were loosened and cases that were lost after results existed', async () => {
  await gated(checkedCases(4));
  await world.saveGate([{ ...ALL_MUST_PASS, min: 0.9 }]);
  await world.rerun();
  await world.saveGate([{ ...ALL_MUST_PASS, min: 0.5 }]);
  await world.saveCases([...checkedCases(1), { id: 'c1', input: 'q lettere', expected: { contains: 'q' } }]);
  expect((await world.decide()).notices.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^tester loosened .* at least 90%/),
    '2 cases were removed from basics after the results were known.',
    '1 case in basics was changed after the results were known.',
  ]);
});

test('a rule that goes from 80% with confidence to 99% of the cases is not called loosened', async () => {
  await world.saveDraft();
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.8 }]);
  await world.run(checkedCases(25));
  await world.saveGate([{ ...ALL_MUST_PASS, min: 0.99 }]);
  expect(await world.decide()).toMatchObject({ verdict: 'pass', notices: [] });
});

describe('saving', () => {
  const saveAsEditor = (cases) =>
    world.host.get(TestSets).save({ ...world.caller, permissions: ['manage'] }, 'basics', cases);
  const [first, second] = checkedCases(2);

  test.each([
    ['removing a case', [first]],
    ['changing what it expects', [first, { ...second, expected: 'q1' }]],
    ['changing its tags', [first, { ...second, tags: ['other'] }]],
    ['changing its split', [first, { ...second, split: 'holdout' }]],
  ])('%s needs manage-gates while a gate reads the set', async (_, cases) => {
    await gated([first, second]);
    await expect(saveAsEditor(cases)).rejects.toMatchObject({ code: 'gated-cases', status: 403 });
    await world.saveGate([]);
    expect((await saveAsEditor(cases)).version).toBe(2);
  });

  test('adding, reordering and annotating cases does not', async () => {
    await gated([first, second]);
    expect((await saveAsEditor([checkedCases(3)[2], second, { ...first, notes: 'Sett i drift.' }])).version).toBe(2);
  });

  test('a rule that its test set can never pass says so at once, and the same rules make no new version', async () => {
    await gated(checkedCases(20));
    const rules = [ALL_MUST_PASS, { testSet: 'basics', kind: 'threshold', metric: 'pass', min: 0.9 }];
    const { body } = await world
      .http('put', '/services/assistant/gate')
      .send({ rules })
      .set('Accept-Language', 'nb')
      .expect(200);
    expect(body).toMatchObject({
      version: 2,
      warnings: [{ rule: 1, message: expect.stringMatching(/aldri oppfylles med 20.*36/) }],
    });
    expect((await world.saveGate(rules)).version).toBe(2);
  });

  test.each([
    [{ rules: [{ ...ALL_MUST_PASS, min: 90 }] }, 'rules[0].min: This must be at most 1.'],
    [{ rules: [{ ...ALL_MUST_PASS, min: 0 }] }, 'rules[0].min: This must be above 0.'],
    [
      { rules: [{ ...ALL_MUST_PASS, kind: 'minimum' }] },
      'rules[0].kind: This must be one of: threshold, no-regression, parity.',
    ],
    [{ rules: [], environment: 'månen' }, 'no environment named månen'],
    [{ rules: [], adoptedJudge: { model: 'gpt-6-sol' } }, 'not one of the judges'],
  ])('%j is refused', async (gate, words) => {
    await world.saveDraft();
    await expect(world.host.get(Gates).save(world.caller, 'assistant', gate)).rejects.toThrow(words);
  });
});
