import { attentiveJudge } from '../runs/attentive-judge.ts';
import { checkedCases, JUDGE_MODEL, SERVICE_MODEL, SPEC } from '../support/world.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

const SERVICE = ['--service', 'assistant'];
const ALL_MUST_PASS = { testSet: 'basics', kind: 'threshold', min: 1, basis: 'observed' };

test.each([
  ['pass', 0, 'q', ALL_MUST_PASS, 'failures="0" errors="0"'],
  ['fail', 1, 'wrong', ALL_MUST_PASS, 'failures="2"'],
  ['inconclusive', 3, 'q', { ...ALL_MUST_PASS, advisory: true }, 'errors="1"'],
])(
  'a %s gives %i from gate check and publish, whatever becomes of the reports',
  async (verdict, code, answer, rule, xml) => {
    world.answer = () => answer;
    const { specHash } = await world.run(checkedCases(2));
    await world.saveGate([rule]);
    await world.saveDraft({ ...SPEC, instructions: 'Endret siden.' });

    const spec = [...SERVICE, '--spec-hash', specHash];
    const checked = await cli.json('gate', 'check', ...spec, '--junit', 'a.xml', '--markdown', '.');
    expect(checked).toMatchObject({
      code,
      value: { verdict, specHash },
      stderr: expect.stringContaining('not be written'),
    });
    expect(cli.read('a.xml')).toContain(xml);
    expect(await cli.json('publish', ...spec)).toMatchObject({ code, value: { verdict, specHash } });
    expect((await cli.api('services/assistant/versions')).items).toHaveLength(code === 0 ? 1 : 0);
  },
);

test('a decision says what would settle it, and an override stays in sight', async () => {
  const { specHash } = await world.run(checkedCases(20));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.9 }]);
  const { stdout } = await cli.run('gate', 'check', ...SERVICE, '--markdown', 'a.md');
  expect(stdout).toMatch(/^Not enough evidence: [^]*about 16 more cases/);
  expect(stdout).toContain(cli.link('services/assistant'));
  expect(cli.read('a.md')).toMatch(/\| Not enough evidence \| .* about 16 more cases/);

  const published = await cli.run(
    'publish',
    ...SERVICE,
    '--spec-hash',
    specHash,
    '--override',
    'Haster',
    '--risk-note',
    'Lav',
  );
  expect(published).toMatchObject({ code: 0, stdout: expect.stringMatching(/version 1.\n.*overridden: Haster/) });
  expect((await cli.api('services/assistant/versions/1')).spec.riskConfirmation.note).toBe('Lav');
});

test("a gate's report shows why its only run stopped", async () => {
  world.answer = () => ({ error: 'bad-key' });
  await world.run(checkedCases(2));
  await world.saveGate([ALL_MUST_PASS]);
  expect((await cli.run('gate', 'check', ...SERVICE, '--markdown', 'a.md')).code).toBe(3);
  expect(cli.read('a.md')).toMatch(/^## The gate of assistant: Not enough evidence[^]*\| The whole run \| .*key/i);
});

test('draft push prints the hash alone, and --keep-draft leaves the draft', async () => {
  cli.write('a.yaml', `model: ${SERVICE_MODEL}`);
  cli.write('b.yaml', `model: ${SERVICE_MODEL}\ninstructions: Svar på nynorsk.`);
  const first = await cli.run('draft', 'push', 'a.yaml', ...SERVICE);
  const second = await cli.run('draft', 'push', 'b.yaml', ...SERVICE, '--keep-draft');
  expect(first).toMatchObject({ code: 0, stdout: `${(await cli.api('services/assistant/draft')).specHash}\n` });
  expect((await cli.api(`services/assistant/specs/${second.stdout.trim()}`)).spec.instructions).toBe(
    'Svar på nynorsk.',
  );
});

test.each([
  ['model: nobody', /cannot be run.\n- .*nobody/],
  ['- model', /a.yaml cannot be used/],
  ['model: [', /a.yaml cannot be used.\n- line/],
])('draft push of %j gives 2 and says why', async (text, reason) => {
  cli.write('a.yaml', text);
  expect(await cli.run('draft', 'push', 'a.yaml', ...SERVICE)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(reason),
  });
});

test('test-sets push names the set after its file, and gate push warns of a rule that it can never pass', async () => {
  await world.saveDraft();
  cli.write('Mine spørsmål.csv', 'input;expected\nq;a\n');
  const pushed = await cli.json('test-sets', 'push', 'Mine spørsmål.csv', ...SERVICE);
  expect(pushed).toMatchObject({ code: 0, value: { testSet: 'Mine-spørsmål', version: 1, cases: 1 } });
  expect(await cli.api('services/assistant/test-sets')).toEqual({ items: ['Mine-spørsmål'] });

  cli.write('gate.yaml', 'rules: [{ testSet: Mine-spørsmål, kind: threshold, min: 0.9 }]');
  expect(await cli.run('gate', 'push', 'gate.yaml', ...SERVICE)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/version 1.*\n- .*at least 90%.*\n {2}Note: This rule can never pass/),
  });
});

test('doctor gives 1 for a model that does not answer or a service with no judge', async () => {
  world.judge = attentiveJudge;
  await world.saveDraft();
  expect(await cli.json('doctor')).toMatchObject({ code: 0, value: { ok: true, services: [{ judge: JUDGE_MODEL }] } });

  await world.saveDraft({ model: JUDGE_MODEL }, 'kin');
  world.answer = ({ model }) => (model === 'gpt-6-sol' ? { error: 'unknown-model' } : 'OK');
  const { code, stdout } = await cli.run('doctor');
  expect(code).toBe(1);
  expect(stdout.match(/(?<=PROBLEM )[\w-]+/g)).toEqual(['gpt-6-sol', 'kin']);
});

test('a decision names the command that accepts a change of cases, and that command lets it pass', async () => {
  await Promise.all([world.saveDraft(), world.saveCases(checkedCases(3))]);
  await world.saveGate([ALL_MUST_PASS]);
  world.answer = ({ input }) => (input === 'q2' ? 'feil' : input);
  const { id } = await world.rerun();
  await world.run(checkedCases(2));
  expect(await cli.run('gate', 'check', ...SERVICE)).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(new RegExp(`etterprov gate accept basics --service assistant --reason[^]*${id}`)),
  });

  expect((await cli.run('gate', 'accept', 'basics', ...SERVICE)).code).toBe(2);
  expect((await cli.run('gate', 'accept', 'basics', ...SERVICE, '--reason', 'Utgått.')).code).toBe(0);
  expect(await cli.run('gate', 'check', '--controls', ...SERVICE)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('with this reason: Utgått.'),
  });
});

test('a wait goes on through a retry to the run that confirms it, and retries that too', async () => {
  await Promise.all([world.saveDraft(), world.saveCases(checkedCases(2))]);
  await world.saveGate([ALL_MUST_PASS]);
  world.answer = () => 'feil';
  await world.rerun();
  await world.saveDraft({ ...SPEC, instructions: 'Ny.' });
  let asked = 0;
  world.answer = ({ input }) => (input === 'q1' && asked++ % 2 === 0 ? { error: 'too-long' } : input);

  const { code, value } = await cli.json('runs', 'start', ...SERVICE, '--wait');
  expect([code, value.counts, asked]).toMatchObject([0, { total: 4, passed: 4 }, 4]);
  expect((await cli.run('gate', 'check', ...SERVICE)).code).toBe(0);
});
