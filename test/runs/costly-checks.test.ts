import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, SERVICE_MODEL, times, useWorld } from '../support/world.ts';

const world = useWorld((settings) => ({
  ...settings,
  connections: { ...settings.connections, first: { ...settings.connections.first, apiKey: 'sk-a-key-that-leaks' } },
  limits: { checkSeconds: 3 },
}));

const LONG = 'Fristen er tre uker. '.repeat(43_000);
/** Takes far longer than the limit on the long answer, and matches it. */
const COSTLY = String.raw`(?s)\w.{0,1000}\w.{0,1000}\.$`;
/** Each level tries the next twice, so it never ends, however small the answer. */
const ENDLESS = {
  $ref: '#/$defs/0',
  $defs: {
    ...Object.fromEntries(times(60, (n) => [n, { allOf: times(2, () => ({ $ref: `#/$defs/${n + 1}` })) }])),
    60: { type: 'object' },
  },
};
const endlessCases = (count) => times(count, (n) => ({ input: `{"n":${n}}`, expected: { schema: ENDLESS } }));

async function scoresOf(run) {
  const [{ scores }] = await world.attempts(run);
  return Object.fromEntries(scores.map(({ evaluator, passed, reason }) => [evaluator, passed ?? reason.code]));
}

test.each(
  firstOrAll([
    ['pattern', { pattern: COSTLY }, LONG],
    ['not-pattern', { notPattern: [COSTLY] }, LONG],
    ['schema', { schema: ENDLESS }, '{"frist": "om tre uker fra nå"}'],
  ]),
)(
  'a %s that is too costly is unscored with that reason, and the later checks are made',
  async (name, expected, text) => {
    world.answer = () => text;
    const run = await world.run([
      { id: 'c', input: '?', expected: { ...expected, f1: { to: ['tre uker'], min: 1e-6 } } },
    ]);
    expect([run.state, run.counts.unscored]).toEqual(['completed', 1]);
    expect(await scoresOf(run)).toEqual({ contract: true, [name]: 'scores.reasons.too-costly', f1: true });
  },
);

slowTest("a service's own schema is held to the same limit", async () => {
  const spec = { model: SERVICE_MODEL, output: { type: 'json', schema: ENDLESS } };
  const run = await world.run([{ id: 'c', input: '{"a":1}', expected: { fields: { a: 1 } } }], { spec });
  expect(await scoresOf(run)).toEqual({ contract: 'scores.reasons.too-costly', fields: true });
});

test('ordinary checks on a long answer are scored', async () => {
  world.answer = () => `${LONG.slice(0, 300_000)} 01019012345`;
  const expected = { contains: 'tre uker', pattern: String.raw`\btre \w+`, notPattern: String.raw`\d{11}` };
  const run = await world.run([{ id: 'c', input: '?', expected }]);
  expect(await scoresOf(run)).toEqual({ contract: true, contains: true, pattern: true, 'not-pattern': false });
});

test('a prohibition that was too costly does not pass once the credential is gone', async () => {
  // Redacting leaves no `sk-`, without which the pattern is over at once.
  world.answer = () => `${LONG} sk-a-key-that-leaks`;
  const run = await world.run([{ input: '?', expected: { notPattern: String.raw`(?s)\w.{0,1000}\w.{0,1000}sk-` } }]);
  expect(run.counts).toMatchObject({ passed: 0, unscored: 1 });
});

test("another tenant's long answer does not wait for costly checks, and a cancel ends them", async () => {
  const costly = [world.caller, (await world.start(endlessCases(200), { concurrency: 200 })).id];
  await eventually(async () => (await world.sql('SELECT FROM answers')).length === 200);

  world.tenant += '-other';
  world.answer = () => `q ${LONG.slice(0, 50_000)}`;
  expect((await world.run(checkedCases(3))).counts.passed).toBe(3);

  await world.runs.cancel(...costly);
  const { state, counts } = await world.runs.wait(...costly);
  expect([state, counts.passed, counts.cancelled + counts.unscored]).toEqual(['cancelled', 0, 200]);
  expect(counts.cancelled).toBeGreaterThan(0);
});

slowTest("a gate's controls take fewer cases where their checks are large", async () => {
  const excludes = ['forbudt '.repeat(25_000)];
  const { specHash } = await world.run(
    checkedCases(8).map((each) => ({ ...each, expected: { ...each.expected, excludes } })),
  );
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.1 }]);
  await world.publish({ specHash });
  const [{ decision }] = await world.sql('SELECT decision FROM service_versions');
  expect(decision.controls).toMatchObject([{ cases: 5 }]);
});
