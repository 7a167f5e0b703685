import { Capabilities, EVAL_RUN, Services } from '#platform';
import { hostModule } from '../support/host-module.ts';
import { checkedCases, JUDGE_MODEL, judgedCases, useWorld } from '../support/world.ts';

const script = {};
const world = useWorld((settings) => ({
  ...settings,
  judges: [JUDGE_MODEL, 'mistral-large'],
  environments: ['test', 'production'],
  imports: [hostModule(script)],
}));

const OWN = { spec: { kind: 'own' } };
beforeEach(() => Object.assign(script, { description: {}, invoke: ({ input }) => input }));

describe("a host's own kind of service", () => {
  test('it is told that it is being tested, and never what the case expects', async () => {
    const seen = [];
    script.invoke = (request, task) => (seen.push({ request, task }), 'q');
    const run = await world.run([{ input: { name: 'q' }, language: 'nn', expected: 'q' }], {
      ...OWN,
      environment: 'production',
    });
    expect(seen[0].request).toEqual({ input: { name: 'q' }, history: [], language: 'nn' });
    expect(seen[0].task).toMatchObject({
      purpose: 'testing',
      tenant: world.tenant,
      actor: 'tester',
      service: 'assistant',
      environment: 'production',
      run: run.id,
    });
    expect(run).toMatchObject({ service: 'assistant', counts: { passed: 1 } });
  });

  test('an answer of fields alone has them as its output, and its sources are scored', async () => {
    script.invoke = () => ({ fields: { frist: 21 }, sources: ['b', 'a'], citations: ['a'] });
    const run = await world.run([{ input: 'q', expected: { fields: { frist: 21 }, sources: 'a' } }], OWN);
    expect(await world.attempts(run)).toMatchObject([{ outcome: 'passed', output: '{"frist":21}' }]);
    expect(run.metrics).toMatchObject({ recall: { estimate: 1 }, mrr: { estimate: 0.5 }, citations: { estimate: 1 } });
  });

  test.each([
    ['throws', () => Promise.reject(new Error('Registeret er nede')), 'runs.error.threw'],
    ['hangs', () => new Promise(() => {}), 'runs.error.timed-out'],
    ['returns nothing', () => undefined, 'runs.error.invalid-reply'],
    ['returns what JSON cannot hold', () => ({ fields: { big: 1n } }), 'runs.error.threw'],
    [
      'nests too deep',
      () => ({ fields: JSON.parse('{"a":'.repeat(100) + 1 + '}'.repeat(100)) }),
      'runs.error.too-large',
    ],
  ])('one that %s gives an error for that case alone', async (_, misbehave, code) => {
    script.description = { timeoutSeconds: { step: 0.2 } };
    script.invoke = ({ input }) => (input === 'q0' ? misbehave() : input);
    const run = await world.run(checkedCases(2), OWN);
    expect(await world.attempts(run)).toMatchObject([{ outcome: 'errored', error: { code } }, { outcome: 'passed' }]);
  });

  test('a model that it reports is metered and kept from judging, declared or not', async () => {
    script.invoke = ({ input }, task) => (
      task.reportCall({ model: 'claude-opus-5-6', usage: { input: 7, output: 3 } }),
      input
    );
    const run = await world.run(judgedCases(1), OWN);
    expect(run).toMatchObject({
      judges: [{ model: 'mistral-large' }],
      usage: { answers: { inputTokens: 7, cost: null } },
    });
  });

  test('one that declares models and reports no call is refused', async () => {
    script.description = { models: ['gpt-6-luna'] };
    expect(await world.run(checkedCases(1), OWN)).toMatchObject({
      state: 'failed',
      stop: { code: 'no-model-reached' },
    });
  });

  test('a run during which its revision moves does not complete', async () => {
    script.invoke = ({ input }) => ((script.description = { revisions: { data: input } }), input);
    expect(await world.run(checkedCases(2), OWN)).toMatchObject({
      state: 'interrupted',
      stop: { code: 'spec-changed' },
    });
  });

  test('answers that another revision may have given are not resumed once the revision is back', async () => {
    script.description = { revisions: { data: 'bad' } };
    script.invoke = ({ input }) => ((script.description = { revisions: { data: 'good' } }), input);
    const run = await world.run(checkedCases(2), OWN);
    script.description = { revisions: { data: 'bad' } };
    await expect(world.derive(run, 'resume')).rejects.toMatchObject({
      reasons: [{ code: 'runs.refusal.spec-changed' }],
    });
  });

  test('one that fails to describe itself cannot run, and breaks no page', async () => {
    await world.saveDraft(OWN.spec);
    script.description = {
      get texts() {
        throw new Error('Instruksen er slettet');
      },
    };
    const { body } = await world.http('get', '/overview').expect(200);
    expect(body.services[0].draft).toMatchObject({
      verdict: 'inconclusive',
      reason: { message: expect.stringContaining('slettet') },
    });
  });

  test('its revisions and texts are in the spec hash, and a hash from before they changed cannot be run', async () => {
    const { specHash } = await world.saveDraft(OWN.spec);
    const hashes = new Set([specHash]);
    for (script.description of [
      { revisions: { code: '2' } },
      { texts: { prompt: 'Ny' } },
      { revisions: { data: '2' } },
    ]) {
      hashes.add((await world.host.get(Services).spec(world.caller, 'assistant')).specHash);
    }
    expect(hashes.size).toBe(4);
    await expect(world.run(checkedCases(1), { ...OWN, specHash })).rejects.toMatchObject({
      reasons: [{ code: 'services.spec-outdated' }],
    });
    expect((await world.run(checkedCases(1), OWN)).provenance.dataVersion).toBe('2');
  });
});

describe("a host's own evaluator", () => {
  const cases = (...parameters) =>
    parameters.map((each, n) => ({ input: `q${n}`, expected: { checks: { 'own-check': each } } }));

  test('it decides the cases that name it, and becomes a metric', async () => {
    script.evaluate = ({ output, parameters }) => ({ passed: output === parameters, reason: `Fikk ${output}` });
    const run = await world.run(cases('q0', 'annet'), OWN);
    expect(run).toMatchObject({ counts: { passed: 1, failed: 1 }, metrics: { 'own-check': { estimate: 0.5, n: 2 } } });
    expect((await world.attempts(run))[1].scores.at(-1).reason.message).toBe('Fikk q1');
  });

  test('a score that is not a finite number is unscored, and is kept out of the mean', async () => {
    script.evaluate = ({ parameters }) => ({ passed: parameters !== '0', value: Number(parameters) });
    const run = await world.run(cases('1', 'NaN', '0'), OWN);
    expect(run).toMatchObject({
      counts: { passed: 1, failed: 1, unscored: 1 },
      metrics: { 'own-check': { estimate: 0.5, n: 2, missing: 1 } },
    });
  });

  test.each([
    ['throws', () => Promise.reject(new Error('nei'))],
    ['hangs', () => new Promise(() => {})],
    ['finds nothing to say', () => 'not-applicable'],
  ])('one that %s leaves its case unscored', async (_, evaluate) => {
    script.evaluate = evaluate;
    expect((await world.run(cases(true), OWN)).counts).toMatchObject({ passed: 0, unscored: 1 });
  });
});

describe('injected services', () => {
  test('a host starts runs through platform.eval.run', async () => {
    await Promise.all([world.saveDraft(), world.saveCases(checkedCases(1))]);
    const input = { service: 'assistant', testSets: [{ testSet: 'basics' }] };
    const { runs } = await world.host.get(Capabilities).invoke(EVAL_RUN, input, world.caller);
    expect((await world.wait({ id: runs[0] })).state).toBe('completed');
  });

  test("they hold to the caller's permissions, as the routes do", async () => {
    const viewer = { ...world.caller, permissions: ['view'] };
    const refused = { code: 'permission-needed' };
    await expect(world.host.get(Services).saveDraft(viewer, 'assistant', OWN)).rejects.toMatchObject(refused);
    await expect(world.runs.start(viewer, 'assistant', { testSet: 'basics' })).rejects.toMatchObject(refused);
  });
});
