import { text } from 'node:stream/consumers';
import { verifyEvidenceText } from '#formats';
import { Alarms, AuditLog, EvidenceFiles, PeriodReports, Withdrawals } from '#platform';
import { dayAfter } from '#rules';
import { checkedCases, SPEC, useWorld } from '../support/world.ts';
import { answersOf, LEAP_DAYS, LIVE, watching } from './support.ts';

const world = useWorld();
const watch = watching(world);

const today = () => new Date().toISOString().slice(0, 10);
const fileOf = async (query) =>
  text((await world.host.get(PeriodReports).export(world.caller, 'assistant', query)).body);
const reportOf = async (query) => JSON.parse(await fileOf(query)).statement;

test("a report has the period's versions, results and alarms, verifies, and holds nobody's words but the reasons", async () => {
  const { specHash } = await world.run(checkedCases(20));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5, basis: 'observed' }]);
  await world.publish({ specHash });
  await world.publish({
    specHash: (await world.saveDraft({ ...SPEC, instructions: 'Annet.' })).specHash,
    override: { reason: 'Haster' },
  });
  await world.host.get(Withdrawals).withdraw(world.caller, 'assistant', 2, { reason: 'Feil frist' });
  await watch.save({ schedule: LEAP_DAYS, live: LIVE });
  world.answer = () => ({ text: 'Nei.', servedModel: 'gpt-6-luna-2027-02-01' });
  await watch.round();
  world.answer = ({ input }) => input;
  await watch.round();
  await watch.score(answersOf(10, (n) => (n < 1 ? 'feil' : 'Riktig.')));
  const fell = (await watch.alarms()).find(({ kind }) => kind === 'tests-fell');
  await world.host.get(Alarms).acknowledge(world.caller, 'assistant', fell.id, { reason: '<i>Rettet</i>' });

  const from = dayAfter(today(), -3);
  const file = await fileOf({ from, to: '2999-01-01' });
  const keys = (await world.host.get(EvidenceFiles).signingKeys(world.caller)).items.map(({ id }) => id);
  const [{ seq, hash }] = (await world.host.get(AuditLog).list(world.caller, { action: 'period-report-signed' })).items;
  expect(verifyEvidenceText(file, keys)).toMatchObject({
    status: 'verified',
    statement: {
      audit: { seq, hash },
      to: today(),
      inUse: [null, 1, 2, 1].map((version) => ({ version })),
      versions: [
        { verdict: 'pass', withdrawal: null },
        { override: { reason: 'Haster' }, withdrawal: { reason: 'Feil frist' } },
      ],
      watch: [{ by: 'tester', schedule: LEAP_DAYS, live: { min: 0.9, expected: ['excludes'] } }],
      tests: [{ pass: { estimate: 0, n: 20 } }, { pass: { estimate: 1, lower: expect.closeTo(0.83, 1) } }],
      live: { pass: { estimate: 0.9, n: 10 }, days: [{ day: today() }] },
      unwatched: [{ from, to: dayAfter(today(), -1) }],
      alarms: [
        { kind: 'tests-fell', endedAt: expect.any(String), acknowledgement: { by: 'tester', reason: '<i>Rettet</i>' } },
        { kind: 'model-changed', acknowledgement: null },
      ],
    },
  });
  expect(file).not.toMatch(/Spørsmål|Riktig|Nei|"feil"|q1|Svar kort|NOK|Tokens/);
  expect(verifyEvidenceText(file.replace('"estimate": 0,', '"estimate": 1,'), keys).status).toBe('invalid');

  const page = await fileOf({ from, format: 'html', language: 'nb' });
  for (const words of [
    'Versjoner i bruk: 1, 2 (trukket tilbake).',
    'overvåket: 3 av 4',
    'gpt-6-luna-2027-02-01 svarte',
    '&#60;i&#62;Rettet',
  ])
    expect(page).toContain(words);
  expect(await reportOf({ to: dayAfter(today(), -1) })).toMatchObject({
    versions: [],
    watch: [],
    tests: [],
    live: { days: [] },
    alarms: [],
  });
});

test('a period begins with the watch as it was last set, and a day with only unscored answers was not watched', async () => {
  await world.saveDraft();
  for (const min of [0.7, 0.8, 0.9]) await watch.save({ live: { ...LIVE, min } });
  await world.sql(`INSERT INTO audit_log (seq, at, actor, action, subject, details, previous, hash)
    SELECT seq - 100, at - interval '50 days', actor, action, subject, details, previous, hash || 'x' FROM audit_log WHERE action = 'watch-saved'`);
  await world.sql(
    `INSERT INTO live_days (service, day, passed, failed, unscored, simulated) VALUES ('assistant', $1, 0, 0, 9, false)`,
    [today()],
  );
  const { watch: changes, unwatched, from, to } = await reportOf();
  expect(changes.map(({ live }) => live.min)).toEqual([0.9, 0.7, 0.8, 0.9]);
  expect(unwatched).toEqual([{ from, to }]);
});

test.each([
  [{ from: '2027-01-02', to: '2027-01-01' }, 'period.problem.order'],
  [{ from: '2999-01-01', to: '2999-01-02' }, 'period.problem.order'],
  [{ from: '2001-01-01' }, 'period.problem.too-long'],
  [{ from: '2027-02-30' }, 'input.day'],
])('the period %j is refused', async (query, code) => {
  await world.saveDraft();
  await expect(fileOf(query)).rejects.toMatchObject({ reasons: [{ code, at: { path: 'from' } }] });
});
