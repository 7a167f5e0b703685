import { Erasure } from '#platform';
import { judgeReply } from '#testing';
import { dump, entriesOf } from '../audit/support.ts';
import { filesHolding } from '../operating/support.ts';
import { testOnServer } from '../support/databases.ts';
import { checkedCases, judgedCases, SPEC, useWorld } from '../support/world.ts';
import { DYR, FRIST, GEBYR, sheet, testSetOf, UNSEEING } from './support.ts';

const world = useWorld();
const { upload, preview, inputs, edit, find, change } = testSetOf(world);

const TYPO = FRIST.replace('klage', 'klgae');
const search = async (text, permissions) =>
  (await world.http('post', '/text-searches', { permissions }).send({ text }).expect(200)).body;
const eraseText = (text, reason = 'Sak 27/1') => world.http('post', '/text-erasures').send({ text, reason });
const eraseCase = (id, reason = 'Sak 27/1') =>
  world.http('post', '/test-sets/basics/erasures').send({ case: id, reason });
const stored = async (word) => (await dump(world)).filter((line) => line.includes(world.tenant) && line.includes(word));

test('a case that was mended in a sheet without ids is erased in every wording, and cannot come back', async () => {
  await world.saveDraft();
  await upload(sheet([TYPO, GEBYR]));
  const { specHash } = await world.rerun();
  await world.publish({ specHash, override: { reason: 'Haster' } });
  await upload(sheet([FRIST, GEBYR]));
  expect((await eraseCase((await find(FRIST)).id).expect(200)).body).toMatchObject({ wordings: 2, runs: 1 });
  expect(await stored('Kari')).toEqual([]);

  const again = sheet([[TYPO, 'annet', 'nb']], 'input;contains;language');
  expect(await preview(again)).toMatchObject({ canSave: false, problems: { items: [{ code: 'audit.erased-case' }] } });
  await upload(again).expect(422);
  await expect(world.saveCases([{ input: FRIST, expected: 'x' }], 'other')).rejects.toThrow('has been erased');
});

test('no file of the embedded database holds a text that has been erased', async () => {
  world.answer = ({ input }) => `${input} Hilsen Zvonimir Xhaferi. ${'Lang tekst. '.repeat(500)}`;
  await world.run([
    { id: 'Qvarnstrom-saken', input: 'Hvor bor Wenzeslaus?', tags: 'Wenzeslaus', expected: 'x' },
    ...checkedCases(2),
  ]);
  const { folder } = world.options.database;
  const holding = (...words) => (folder ? filesHolding(folder, ...words) : []);
  expect(holding('Wenzeslaus').length > 0).toBe(Boolean(folder));
  await eraseCase('Qvarnstrom-saken').expect(200);
  expect(holding('Wenzeslaus', 'Qvarnstrom')).toEqual([]);
  await eraseText('Xhaferi').expect(200);
  expect([holding('Xhaferi'), await stored('Xhaferi')]).toEqual([[], []]);
});

test('a case that began as a copy is erased without the one that it was copied from', async () => {
  await world.saveCases(['a', 'b'].map((id) => ({ id, input: GEBYR, expected: 'x' })));
  await edit({ put: [{ id: 'b', input: FRIST, expected: 'x' }] });
  await eraseCase('b').expect(200);
  expect(await inputs()).toEqual([GEBYR]);
});

test.each([
  [
    'Åse Ødegård',
    [
      'ÅSE ØDEGÅRD',
      'åse\nødegårds sak',
      '**Åse** Ødegård',
      'Åse Ødegård'.normalize('NFD'),
      '{"navn":"\\u00c5se \\u00d8deg\\u00e5rd"}',
    ],
  ],
  ['010190 12345', ['01019012345', 'Fnr. 01.01.90-123 45', '010190\u00a012345']],
  ['22 33 44 55', ['+4722334455']],
  ["O'Brien (jr.)", ['O’Brien jr']],
])('%s is found however it is written', async (text, forms) => {
  await world.saveCases([
    ...forms.map((notes, n) => ({ input: `q${n}`, notes, expected: 'x' })),
    { input: 'Gåse Ødegård 0101', expected: 'x' },
  ]);
  expect((await search(text)).cases.total).toBe(forms.length);
});

test("a name is found in the user's own fields, whatever they are called, and a number in no made id", async () => {
  await world.saveCases([
    { input: { judge: 'Kari Nordmann' }, expected: 'x' },
    { input: 'q', setup: { usage: 'Kari Nordmann' }, expected: 'x' },
  ]);
  expect((await search('Nordmann')).cases.total).toBe(2);
  await world.saveCases([{ id: 'case-82b301768a3c', input: 'q', expected: 'x' }], 'other');
  expect((await search('30176')).cases.total).toBe(0);
});

test('a search lists all that its erasure takes: a misspelt wording, and not an unrelated question under the same id', async () => {
  for (const input of [FRIST.replace('Nordmann', 'Nrodmann'), FRIST, DYR])
    await world.saveCases([{ id: '1', input, expected: 'x' }]);
  expect((await search('Nordmann')).cases.items).toMatchObject([{ versions: [1, 2], excerpt: FRIST }]);
  await eraseText('Nordmann').expect(200);
  expect([await inputs(1), await inputs(2), await inputs(3)]).toEqual([[], [], [DYR]]);
});

test('a search finds no field names, and needs three letters or digits', async () => {
  await world.run(judgedCases(1));
  for (const text of ['input', 'open', '.*a.*b.*c'])
    expect(await search(text)).toMatchObject({ cases: { total: 0 }, answers: { total: 0 } });
  const { body } = await world.http('post', '/text-searches').send({ text: ' a.* ' }).expect(400);
  expect(body.reasons).toMatchObject([{ code: 'audit.text-too-short' }]);
});

test('a name is found in old versions, answers and verdicts, and erasing it spares the rest', async () => {
  world.answer = ({ input }) => (input === 'q1' ? 'q: Spør Kari Nordmann.' : input);
  world.judge = (request) =>
    judgeReply(request, (_, { output }) => ({
      verdict: 'pass',
      explanation: output === 'q2' ? 'Som for Kari Nordmann' : 'Ja',
    }));
  const run = await world.run(judgedCases(40), { spec: { ...SPEC, instructions: 'Hils fra Kari Nordmann.' } });
  await world.derive(run, 'judge-again');
  await world.saveCases([{ id: 'old', input: FRIST, expected: 'x' }], 'other');
  await world.saveCases(
    [
      { id: 'old', input: 'Hvor lang er klagefristen?', expected: 'x' },
      { input: DYR, expected: 'x' },
    ],
    'other',
  );

  const kept = [{ kind: 'spec', name: 'assistant' }];
  const found = await search('kari nordmann');
  expect(found).toMatchObject({
    cases: { total: 1, items: [{ testSet: 'other', case: 'old', versions: [1], excerpt: FRIST }] },
    answers: { total: 2 },
    kept,
  });
  expect(found.answers.items.map((each) => each.case).sort()).toEqual(['c1', 'c2']);
  expect((await eraseText('kari nordmann').expect(200)).body).toEqual({
    cases: 1,
    answers: 2,
    material: 0,
    liveAnswers: 0,
    kept,
    leavesOutHoldout: false,
  });

  expect((await stored('Kari')).filter((line) => !/^etterprov\.(specs|services) /.test(line))).toEqual([]);
  expect(await world.attempts(run, { limit: 3 })).toMatchObject([
    { output: 'q0', erased: undefined },
    { input: 'q1', output: undefined, erased: 'answer', outcome: 'passed' },
    { input: 'q2', erased: 'answer' },
  ]);
  expect(await entriesOf(world, { action: 'answers-erased' })).toMatchObject([{ reason: 'Sak 27/1' }]);
});

test('an erased answer is not asked for again, judged again or handed to a reviewer', async () => {
  world.answer = ({ input }) => (input === 'q0' ? 'q Kari' : input);
  const run = await world.run(judgedCases(2));
  await eraseText('Kari').expect(200);
  world.provider.requests.length = 0;
  expect((await world.derive(run, 'judge-again')).counts).toMatchObject({ passed: 1, errored: 1 });
  expect(world.serviceRequests).toEqual([]);
  expect((await world.http('post', `/eval-runs/${run.id}/review/steps`).send({}).expect(200)).body.left).toBe(1);
  expect((await world.rerun()).counts.passed).toBe(2);
});

test('without view-holdout, a search leaves out the locked cases and their answers, and says so', async () => {
  await world.saveDraft();
  await upload(sheet([FRIST, GEBYR]));
  await world.rerun();
  await change(FRIST, { split: 'holdout' });
  expect(await search('Kari', UNSEEING)).toEqual({ ...(await search('Ingen', UNSEEING)), leavesOutHoldout: true });
  expect(await search('Kari')).toMatchObject({ cases: { total: 1 }, answers: { total: 1 }, leavesOutHoldout: false });
  expect(await entriesOf(world, { action: 'holdout-read' })).not.toEqual([]);
});

test('nothing is erased by a search while a run would write it again', async () => {
  await world.saveCases([{ input: FRIST, expected: 'x' }], 'other');
  world.answer = () => ({ stall: true });
  const run = await world.start([{ input: `${GEBYR} Hilsen Kari`, expected: 'x' }]);
  expect((await eraseText('Kari').expect(409)).body.code).toBe('run-under-way');
  expect((await search('Kari')).cases.total).toBe(2);
  await world.runs.cancel(world.caller, run.id);
});

test.each([
  ['Krav fra 01019012345', 'audit.reason-has-identity-number'],
  ['Gjelder 010190 12345.', 'audit.reason-has-identity-number'],
  ['Krav fra KARI', 'audit.reason-quotes-text'],
])('the reason "%s" is refused, since it could never be erased', async (reason, code) => {
  expect((await eraseText('Kari', reason).expect(400)).body.reasons).toMatchObject([{ code }]);
  await eraseText('Kari', 'Sak 2027/123456 av 02.01.2027, org.nr. 123 456 789').expect(200);
});

testOnServer('a case is erased while its run is being expired, and both happen', async () => {
  const run = await world.run([{ id: 'a', input: FRIST, tags: 'egen', expected: 'x' }, ...checkedCases(1)]);
  const erasure = world.host.get(Erasure);
  const pending = await world.holding('SELECT FROM case_texts FOR SHARE', async () => {
    const erasing = erasure.eraseCase(world.caller, 'basics', { case: 'a', reason: 'Sak 27/1' });
    await world.untilBlocked(1);
    const expiring = erasure.expireRun(world.caller, run.id);
    await world.untilBlocked(2);
    return [erasing, expiring];
  });
  expect(await Promise.all(pending)).toMatchObject([{ runs: 1 }, { runs: [run.id] }]);
});
