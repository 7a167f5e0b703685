import { Erasure, Gates, Services, TestSets } from '#platform';
import { checkedCases, SPEC, times, useWorld } from '../support/world.ts';
import { atLeast, codesOf, gateSteps, noWorse, numberIn, specWith } from './support.ts';

const world = useWorld();
const { gated, failFirst, release } = gateSteps(world);

const JOB = ['view', 'run', 'manage'];
const job = () => ({ ...world.caller, actor: 'job', permissions: JOB });
const push = (cases, branch = 'feature/a', options = {}) =>
  world.host.get(TestSets).save(job(), 'basics', cases, { branch, ...options });
const hashOf = async (spec) => (await world.host.get(Services).saveSpec(job(), 'assistant', { spec })).specHash;
const decide = (specHash, branch = 'feature/a') =>
  world.host.get(Gates).decide(job(), 'assistant', { specHash, branch });
const tryOn = async (branch, spec = SPEC) => {
  const specHash = await hashOf(spec);
  await world.rerun({ specHash, branch });
  return decide(specHash, branch);
};
const get = async (path, permissions) => (await world.http('get', path, { permissions }).expect(200)).body;

const mainLine = async () => {
  const paths = ['/overview', '/test-sets', '/test-sets/basics/versions', '/test-sets/basics/versions/latest'];
  const ofService = ['draft', 'trend', 'test-sets', 'gate/decision'].map((path) => `/services/assistant/${path}`);
  const bodies = await Promise.all([...paths, ...ofService].map((path) => get(path)));
  return bodies.map(({ decidedAt: _decidedAt, ...body }) => body);
};

beforeEach(() => gated(checkedCases(60), [atLeast(0.9), noWorse(0.1)]));

test('cases that are pushed with no branch hold up the main line, and the job cannot take them back', async () => {
  await world.rerun();
  await push(checkedCases(100), null);
  expect((await world.decide()).verdict).toBe('inconclusive');
  await expect(push(checkedCases(60), null)).rejects.toMatchObject({ code: 'gated-cases' });
});

test("a branch's cases, spec and failures leave the main line as it was", async () => {
  await world.rerun();
  await release();
  const before = await mainLine();
  await push(checkedCases(100).map((each, n) => (n === 0 ? { ...each, split: 'holdout' } : each)));
  failFirst(50, { model: 'gpt-6-luna-2027-01-01' });
  expect(await tryOn('feature/a', specWith(1))).toMatchObject({ verdict: 'fail', branch: 'feature/a' });
  expect((await tryOn('feature/a')).verdict).toBe('fail');
  expect((await tryOn('other')).verdict).toBe('fail');
  expect(await mainLine()).toEqual(before);
  expect((await get('/test-sets/basics/versions/latest/cases?limit=100', JOB)).items).toHaveLength(60);
  expect((await get('/eval-runs?mainOnly=true')).items).toHaveLength(1);
});

test('a branch gets the verdict that the main line gives after the merge, and passes nothing for it', async () => {
  await world.rerun();
  await release();
  await push(checkedCases(100));
  failFirst(1);
  const onBranch = await tryOn('feature/a', specWith(1));
  const { specHash } = onBranch;
  expect(onBranch.verdict).toBe('pass');
  expect((await get(`/services/assistant/gate/regressions?specHash=${specHash}&branch=feature/a`)).items).toMatchObject(
    [{ compared: 60, regressed: 1, cases: [{ case: 'c0', baseline: 1, candidate: 0 }] }],
  );
  expect((await tryOn('same-cases', specWith(1))).rules[0].runs).toHaveLength(1);
  await expect(world.publish({ specHash })).rejects.toMatchObject({ code: 'gate-not-passed' });

  const merged = await world.saveCases(checkedCases(100));
  expect(await get('/test-sets/basics/versions/latest')).toMatchObject({ version: merged.version, previous: 1 });
  expect((await world.decide(specHash)).rules[0].reason.code).toBe('gates.reason.no-run');
  await world.saveDraft(specWith(1));
  await world.rerun();
  const results = ({ verdict, rules }) => [verdict, rules.map(({ result }) => result)];
  expect(results(await world.decide())).toEqual(results(onBranch));
  await release();
});

test.each([
  [undefined, 'feature/a'],
  ['feature/a', 'feature/b'],
  ['feature/a', undefined],
])('a spec that failed on %s gets no pass from a lucky run on %s', async (first, second) => {
  const { specHash } = await world.rerun({ branch: first }, failFirst(30));
  await world.rerun({ branch: second }, failFirst(0));
  expect((await world.host.get(Gates).decide(job(), 'assistant', { specHash, branch: second })).verdict).not.toBe(
    'pass',
  );
});

test("a pass on a branch's easier cases does not spare the main line a confirming run", async () => {
  failFirst(30);
  await world.rerun();
  await push(times(60, (n) => ({ input: `annet ${n + 100}`, expected: { contains: 'annet' } })));
  await world.host.get(Gates).accept(world.caller, 'assistant', { testSet: 'basics', version: 2, reason: 'Nye.' });
  await world.saveGate([atLeast(0.9)]);
  expect((await tryOn('feature/a')).verdict).toBe('pass');
  await world.saveDraft(specWith(1));
  expect((await world.rerun({}, failFirst(0))).confirmedBy).not.toBeNull();
});

test('a branch that drops failed cases needs acceptance, and that accepts nothing on the main line', async () => {
  await world.rerun({}, failFirst(15));
  await world.saveCases(checkedCases(60).slice(10));
  const { version } = await push(checkedCases(60).slice(15));
  const { specHash, rules } = await tryOn('feature/a');
  expect(rules[0].remedy.code).toBe('gates.remedy.accept-cases');
  await world.host.get(Gates).accept(world.caller, 'assistant', { testSet: 'basics', version, reason: 'Utdatert.' });
  expect((await decide(specHash)).verdict).toBe('pass');
  expect((await world.decide()).testSets[0]).toMatchObject({ agreedVersion: 1, acceptances: [] });
});

test("the same file makes no new version on a branch, and going back to the main line's cases does", async () => {
  const unnamed = checkedCases(70).map(({ id: _id, ...rest }) => rest);
  expect(await push(checkedCases(60))).toMatchObject({ version: 1, branch: undefined });
  expect([(await push(unnamed)).version, (await push(unnamed)).version]).toEqual([2, 2]);
  expect(await push(checkedCases(60))).toMatchObject({ version: 3, cases: 60, branch: 'feature/a' });
  await expect(push(unnamed, 'a', { openLocked: true })).rejects.toMatchObject({
    reasons: [{ code: 'branches.opens' }],
  });
  await expect(world.host.get(TestSets).save(job(), 'new', unnamed, { branch: 'a' })).rejects.toMatchObject({
    reasons: [{ code: 'branches.new-test-set' }],
  });
});

test('a branch is run on the holdout and never shown it, also where it guesses the question', async () => {
  const secret = { input: 'q999 hemmelig', split: 'holdout', expected: { contains: 'q' } };
  await world.saveCases([...checkedCases(60), secret]);
  await world.rerun();
  await release();
  const { version, holdoutCases } = await push([...checkedCases(61), { ...secret, split: 'open' }]);
  world.answer = ({ input }) => (numberIn(input) === 999 ? 'feil' : input);
  const { specHash, rules } = await tryOn('feature/a', specWith(1));
  const seen = await Promise.all(
    [
      `/test-sets/basics/versions/${version}/cases?limit=100`,
      `/test-sets/basics/versions/${version}/changes`,
      `/eval-runs/${rules[0].runs[0]}/attempts?limit=100`,
      `/services/assistant/gate/regressions?specHash=${specHash}&branch=feature/a`,
    ].map((path) => get(path, JOB)),
  );
  expect(holdoutCases).toBe(1);
  expect(seen[3].items[0].cases).toMatchObject([{ case: expect.stringMatching(/^holdout-/) }]);
  expect(JSON.stringify(seen)).not.toContain('hemmelig');
});

test("a branch carries the main line's answers, and the main line none of the branch's", async () => {
  const first = await world.rerun();
  const before = await mainLine();
  await push(checkedCases(61));
  const onBranch = await world.rerun({ branch: 'feature/a', onlyChanged: true });
  expect(onBranch.carried).toEqual({ from: first.id, answers: 60, rescored: 0 });
  expect(await mainLine()).toEqual(before);
  await world.saveCases(checkedCases(61));
  expect((await world.rerun({ onlyChanged: true })).carried).toEqual(onBranch.carried);
  await release();
});

test("a branch's carried run expires alone, and never outlives the main line's", async () => {
  const expire = async ({ id }) => (await world.host.get(Erasure).expireRun(world.caller, id)).runs;
  const carry = (branch) => world.rerun({ branch, onlyChanged: true });
  const withAnswers = async () => (await world.sql('SELECT DISTINCT run_id FROM answers')).length;
  const [first, a, b] = [await world.rerun(), await carry('a'), await carry('b')];
  expect([await expire(a), await withAnswers()]).toEqual([[a.id], 2]);

  const later = await carry();
  expect(codesOf((await carry('a')).notices)).toEqual(['reuse.not-carried.expired']);
  expect([await expire(first), await withAnswers()]).toEqual([[first.id, a.id, b.id, later.id], 1]);
});

test('erasing reaches a case that only a branch has', async () => {
  await push([...checkedCases(60), { id: 'new', input: 'q Kari Nordmann', expected: { contains: 'q' } }]);
  await tryOn('feature/a');
  await world.http('post', '/test-sets/basics/erasures').send({ case: 'new', reason: 'Navn.' }).expect(200);
  const texts = await world.sql('SELECT body::text FROM case_texts UNION ALL SELECT body::text FROM answers');
  expect(JSON.stringify(texts)).not.toContain('Kari');
});
