import { JUDGE_MODEL, SERVICE_MODEL, SPEC, useWorld } from '../support/world.ts';

const world = useWorld((settings) => ({
  ...settings,
  connections: { ...settings.connections, third: { ...settings.connections.first, api: 'openai-responses' } },
  models: { ...settings.models, 'gpt-6-astra': { connection: 'third' } },
}));

const FIND = {
  name: 'find_case',
  results: [
    { arguments: { id: 7 }, result: { status: 'granted' } },
    { arguments: { id: 8 }, error: 'It is sealed.' },
  ],
};
const spec = { ...SPEC, tools: [FIND] };
const asking = (id) => ({
  input: `${id}`,
  expected: { tools: { called: [{ name: 'find_case', arguments: { id } }] } },
});

/** Calls the tool once, and answers with what it gave. */
const calling =
  (call) =>
  ({ input, toolResults }) =>
    toolResults[0] ?? {
      reasoning: 'Slår opp',
      toolCalls: [call ?? { name: 'find_case', arguments: { id: Number(input), full: true } }],
    };

const attemptOf = async (testCase, changes) =>
  (await world.attempts(await world.run([testCase], { spec: { ...spec, ...changes } })))[0];

test.each([SERVICE_MODEL, 'gpt-6-astra', JUDGE_MODEL])(
  '%s gets the scripted result, and sees it again in the next step',
  async (model) => {
    world.answer = calling();
    const attempt = await attemptOf({ steps: [asking(7), asking(7)] }, { model });
    expect(attempt).toMatchObject({
      outcome: 'passed',
      output: '{"status":"granted"}',
      usage: { answers: { calls: 4 } },
    });
    expect(attempt.steps[1].answer.tools).toEqual([
      { name: 'find_case', arguments: { id: 7, full: true }, result: { status: 'granted' } },
    ]);
    // Once as the tool's result, and once as the answer.
    expect(JSON.stringify(world.serviceRequests[2].body).match(/granted/g)).toHaveLength(2);
  },
);

test.each([
  [{ name: 'find_case', arguments: { id: 8 } }, 'It is sealed.'],
  [{ name: 'find_case', arguments: { id: 9 } }, 'There is no result for these arguments.'],
  [{ name: 'find_case', arguments: '{"id' }, 'The arguments must be a JSON object.'],
  [{ name: 'constructor' }, 'There is no tool with this name.'],
])('the call %j fails, and the model is told', async (call, error) => {
  world.answer = calling(call);
  const attempt = await attemptOf(asking(8));
  expect(attempt).toMatchObject({
    outcome: 'failed',
    output: JSON.stringify({ error }),
    steps: [{ answer: { tools: [{ error }] } }],
  });
});

test('a model that leaves its tools unused fails a check on them, and one that has none is unscored', async () => {
  expect((await attemptOf(asking(7))).outcome).toBe('failed');
  expect((await attemptOf(asking(7), { tools: [] })).outcome).toBe('unscored');
});

test('a model that never stops calling is an error after the last round, with its calls in the trace', async () => {
  world.answer = () => ({ toolCalls: [{ name: 'find_case', arguments: { id: 7 } }] });
  const attempt = await attemptOf(asking(7), { maxToolRounds: 2 });
  expect(attempt).toMatchObject({
    outcome: 'errored',
    error: { code: 'models.too-many-rounds' },
    usage: { answers: { calls: 3 } },
  });
  const [{ id }] = (await world.runs.list(world.caller)).items;
  const { phases } = await world.runs.trace(world.caller, id, { case: attempt.case });
  expect(phases).toMatchObject([{ tools: [{ name: 'find_case' }, { name: 'find_case' }] }]);
});

test('a fallback begins the step again, and the first model’s calls stay on record', async () => {
  world.answer = (request) =>
    request.model === SERVICE_MODEL && request.toolResults[0] ? { error: 'bad-request' } : calling()(request);
  const attempt = await attemptOf(asking(7), { fallbacks: [JUDGE_MODEL] });
  expect(attempt).toMatchObject({
    outcome: 'passed',
    steps: [{ answer: { tools: [{ name: 'find_case' }, { name: 'find_case' }] } }],
  });
});

test('a scripted result is part of the hash', async () => {
  const other = await world.saveDraft({ ...spec, tools: [{ ...FIND, results: [{ result: 'none' }] }] });
  expect(other.specHash).not.toBe((await world.saveDraft(spec)).specHash);
});

test.each([
  [[FIND, FIND], 'input.repeated'],
  [[{ ...FIND, name: 'søk' }], 'models.tool-name'],
  [[{ ...FIND, parameters: { type: 'string' } }], 'models.tool-parameters'],
  [[{ ...FIND, results: [{ arguments: {} }] }], 'models.result-or-error'],
])('tools that cannot be sent are refused (%#)', async (tools, code) => {
  await expect(world.saveDraft({ ...SPEC, tools })).rejects.toMatchObject({ reasons: [{ code }] });
});
