import { AuditLog, Erasure, TestSets } from '#platform';
import { judgeReply } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { checkedCases, judgedCases, useWorld } from '../support/world.ts';
import { dump } from './support.ts';

const world = useWorld();

const ALL_MUST_PASS = { testSet: 'basics', kind: 'threshold', min: 1, basis: 'observed' };
const FAILING = { id: 'bad', input: 'nei', tags: ['own'], expected: { contains: 'q' } };

const erase = (id, caller = world.caller) =>
  world.host.get(Erasure).eraseCase(caller, 'basics', { case: id, reason: 'Sak 27/1' });
const idsIn = async (version, testSet = 'basics') =>
  (await world.http('get', `/test-sets/${testSet}/versions/${version}/cases`)).body.items.map(({ id }) => id);

test('after an erasure, a dump of the database holds none of the text, and all else stands', async () => {
  world.judge = (request) =>
    judgeReply(request, ({ text }) => ({ verdict: 'fail', explanation: text, quote: 'PERSON' }));
  const person = {
    id: 'PERSON-id',
    input: 'q PERSON bor i \u00c5s',
    tags: ['PERSON-tag', 'common'],
    notes: 'PERSON ringte',
    expected: { contains: 'PERSON!', criteria: 'Nevner PERSON' },
  };
  world.answer = ({ input }) => input;
  const other = { ...checkedCases(1)[0], tags: ['common'] };
  const first = await world.run([person, other], { repetitions: 2 });
  await world.derive(first, 'judge-again');
  await world
    .http('post', `/eval-runs/${first.id}/labels`)
    .query({ filename: 'a.csv', madeBy: 'people', source: 'OURS' })
    .type('application/octet-stream')
    .send(`case,repetition,label\n${person.id},1,pass`)
    .expect(({ ok }) => expect(ok).toBe(true));
  await world.run([other, { ...person, expected: { equals: 'PERSON 2' } }]);
  await world.run([other, { ...person, input: 'q PERSON bor i Ski' }]);
  await world.saveCases([{ ...person, id: undefined, language: 'nb' }, other], 'elsewhere');
  await world.saveGate([ALL_MUST_PASS]);
  await world.publish({ specHash: first.specHash, override: { reason: 'Hastesak' } });
  const before = await world.decide();

  expect(await erase(person.id)).toEqual({
    testSets: [
      { testSet: 'basics', versions: [1, 2, 3] },
      { testSet: 'elsewhere', versions: [1] },
    ],
    wordings: 2,
    runs: 4,
  });

  expect((await dump(world)).filter((line) => line.includes('PERSON'))).toEqual([]);
  expect(await world.decide()).toEqual({ ...before, decidedAt: expect.any(String) });
  const after = await world.runs.get(world.caller, first.id);
  expect(after).toMatchObject({ counts: first.counts, metrics: first.metrics });
  expect(after.metricGroups).toEqual(first.metricGroups.filter(({ value }) => value !== 'PERSON-tag'));
  const [erased, , kept] = await world.attempts(first);
  expect(erased).toMatchObject({
    case: expect.stringMatching(/^erased-/),
    erased: 'case',
    hidden: false,
    outcome: 'failed',
  });
  expect(kept).toMatchObject({ case: 'c0', output: 'q0', erased: undefined });
  expect((await world.http('get', `/eval-runs/${first.id}/export?format=csv`)).text).toContain('have been erased');
  expect((await world.http('get', `/eval-runs/${first.id}/trace?case=${erased.case}`)).status).toBe(200);
  expect((await world.http('get', '/services/assistant/versions/1/evidence/verification')).body.status).toBe(
    'verified',
  );
  expect((await world.host.get(AuditLog).verify(world.caller)).intact).toBe(true);
});

test('a case that only had the same id in another version is left alone', async () => {
  const [a, b] = checkedCases(2);
  await world.saveCases([a, b]);
  await world.saveCases([
    { ...b, id: a.id },
    { ...a, id: b.id },
  ]);
  await erase(a.id);
  expect([await idsIn(1), await idsIn(2)]).toEqual([[a.id], [b.id]]);
});

test('the preview shows every wording that an id has had, and the others can be spared', async () => {
  await world.saveCases([{ ...FAILING, input: 'en' }]);
  await world.saveCases([{ ...FAILING, input: 'to' }]);
  const inputs = async (query = '') =>
    (await world.http('get', `/test-sets/basics/erasure-preview?case=bad${query}`)).body.cases.map(
      ({ input }) => input,
    );
  expect([await inputs(), await inputs('&thisWordingOnly=true')]).toEqual([['to', 'en'], ['to']]);
  await world.http('post', '/test-sets/basics/erasures').send({ case: 'bad', reason: 'x', thisWordingOnly: true });
  expect([await idsIn(1), await idsIn(2)]).toEqual([['bad'], []]);
});

test('a conversation with a reply is erased, and the same words with another setup are not', async () => {
  const steps = [
    { input: 'Send søknaden', expected: { contains: 'q' } },
    { reply: { text: 'Ja' }, expected: { contains: 'q' } },
  ];
  await world.saveCases(['a', 'b'].map((id) => ({ id, setup: { applicant: id }, steps })));
  await erase('a');
  expect(await idsIn(1)).toEqual(['b']);
});

test('an input with fields is found whatever their order', async () => {
  const expected = { contains: 'q' };
  await world.saveCases([{ id: 'a', input: { name: 'Kari "K"\n', age: 1 }, expected }]);
  await world.saveCases([{ id: 'b', input: { age: 1, name: 'Kari "K"\n' }, expected }], 'elsewhere');
  await erase('a');
  expect(await idsIn(1, 'elsewhere')).toEqual([]);
});

test('erasing a failed case gives no pass, until someone who may change the gate saves a version without it', async () => {
  await world.run([...checkedCases(2), FAILING]);
  await world.saveGate([ALL_MUST_PASS]);
  await erase('bad');
  expect((await world.decide()).verdict).toBe('fail');
  expect(await world.rerun()).toMatchObject({ state: 'completed', counts: { total: 3, passed: 2, errored: 1 } });
  expect((await world.decide()).verdict).toBe('fail');

  const leaveOut = (permissions) => world.http('post', '/test-sets/basics/edits', { permissions }).send({ basedOn: 1 });
  expect((await leaveOut(['manage'])).body.code).toBe('gated-cases');
  expect((await leaveOut()).body).toMatchObject({ version: 2, cases: 2 });
  expect((await world.decide()).notices).toMatchObject([{ code: 'gates.notice.removed' }]);
});

test('a spec that is first run after an erasure lacks that result, and so does not pass', async () => {
  await world.saveDraft();
  await world.saveCases([...checkedCases(2), FAILING]);
  await world.saveGate([ALL_MUST_PASS]);
  await erase('bad');
  await world.rerun();
  expect((await world.decide()).verdict).toBe('inconclusive');
});

test('a tag that a gate picks its cases by stays, so the rule still fails', async () => {
  await world.run([...checkedCases(1), FAILING]);
  await world.saveGate([{ ...ALL_MUST_PASS, tag: 'own' }]);
  await erase('bad');
  expect((await world.decide()).verdict).toBe('fail');
});

test('a run that is judged again after an erasure completes, and the first verdict still counts', async () => {
  world.judge = (request) => judgeReply(request, () => ({ verdict: 'fail' }));
  const run = await world.run(judgedCases(1));
  await world.saveGate([ALL_MUST_PASS]);
  await erase('c0');
  expect((await world.derive(run, 'judge-again')).counts).toMatchObject({ total: 1, errored: 1 });
  expect((await world.decide()).verdict).toBe('fail');
});

test('an erasure is refused while a run would write the text again', async () => {
  world.answer = () => ({ text: 'q', delayMs: 30_000 });
  const run = await world.start(checkedCases(2));
  await expect(erase('c0')).rejects.toMatchObject({ code: 'run-under-way', details: { run: run.id } });
  expect(await idsIn(1)).toEqual(['c0', 'c1']);
  await world.runs.cancel(world.caller, run.id);
  expect((await erase('c0')).runs).toBe(1);
});

testOnServer('a run that starts during an erasure never reads the text', async () => {
  await world.run([...checkedCases(1), FAILING]);
  world.provider.requests.length = 0;
  const pending = await world.holding('SELECT FROM case_texts FOR SHARE', async () => {
    const erasing = erase('bad');
    await world.untilBlocked(1);
    const running = world.rerun();
    await world.untilBlocked(2);
    return [erasing, running];
  });
  await Promise.all(pending);
  expect(world.serviceRequests.map(({ input }) => input)).toEqual(['q0']);
});

test('an old file does not bring an erased case back', async () => {
  await world.saveCases([...checkedCases(1), FAILING]);
  await erase('bad');
  await expect(world.saveCases([...checkedCases(2), FAILING])).rejects.toMatchObject({
    reasons: [{ code: 'audit.erased-case', at: { case: 'bad' } }],
  });
  expect(await world.sql(`SELECT FROM case_texts WHERE body::text LIKE '%nei%'`)).toEqual([]);
  expect((await world.host.get(TestSets).versions(world.caller, 'basics')).items).toHaveLength(1);
});

test('without view-holdout, nothing is erased of a case that stands in a holdout', async () => {
  const caller = { ...world.caller, permissions: ['view', 'manage'] };
  await world.saveCases([FAILING, { ...checkedCases(1)[0], split: 'holdout' }]);
  await world.saveCases([{ ...FAILING, split: 'holdout' }], 'elsewhere');
  await expect(erase('c0', caller)).rejects.toMatchObject({ code: 'case-not-found' });
  await expect(erase('bad', caller)).rejects.toMatchObject({ code: 'permission-needed' });
  expect(await idsIn(1)).toEqual(['bad', 'c0']);
});

test('a reason that repeats the text is refused, since it could never be erased', async () => {
  await world.saveCases([{ ...FAILING, input: 'Kari bor i Storgata 1' }]);
  const { body } = await world
    .http('post', '/test-sets/basics/erasures')
    .send({ case: 'bad', reason: 'Fjern Kari bor i Storgata 1' });
  expect(body.reasons).toMatchObject([{ code: 'audit.reason-quotes-case' }]);
});

test('an erasure may change the id and tags of a case, and nothing that is scored', async () => {
  await world.saveCases([FAILING]);
  await expect(world.sql(`UPDATE cases SET erased = true, split = 'holdout'`)).rejects.toThrow('never changes');
  await expect(world.sql(`UPDATE cases SET id = 'other'`)).rejects.toThrow('never changes');
});
