import { APIS, call, raw, setUp } from './harness.ts';

const tools = [{ name: 'find', description: 'Finner en sak', parameters: { type: 'object', properties: { id: {} } } }];
const question = { role: 'user', content: 'Hei' };
const twoCalls = [
  { name: 'find', arguments: { id: 7 } },
  { name: 'find', arguments: { id: 8 } },
];

/** Makes the calls that the first reply asks for, and gives the request that carried their results. */
async function goOn(api, first) {
  const { ask, requests } = await setUp(api, [first, 'Ferdig']);
  const { wanted } = await ask({ tools });
  const calls = wanted.calls.map((each) => ({ ...each, output: `sak ${each.arguments.id}`, failed: false }));
  const completion = await ask({ tools, messages: [question, { ...wanted, role: 'tools', calls }] });
  return { wanted, completion, request: requests[1] };
}

describe.each(APIS)('%s', (api) => {
  test('a model calls several tools at once, and answers from their results', async () => {
    const { wanted, completion, request } = await goOn(api, { text: 'Søker', toolCalls: twoCalls });
    expect(wanted.calls).toMatchObject(twoCalls);
    expect(request).toMatchObject({ tools: ['find'], input: 'Hei', toolResults: ['sak 7', 'sak 8'] });
    expect(completion).toMatchObject({ ending: 'answered', text: 'Ferdig' });
    expect(completion.wanted).toBeUndefined();
  });

  test('reasoning goes back with the calls that it led to', async () => {
    const { completion, request } = await goOn(api, { reasoning: 'Må slå opp først', toolCalls: twoCalls });
    expect(JSON.stringify(request.body)).toContain('Må slå opp først');
    expect(completion.text).toBe('Ferdig');
  });

  test('a call that was cut off is never made', async () => {
    const completion = await call(api, { toolCalls: twoCalls, ending: 'truncated' }, { request: { tools } });
    expect(completion.failure).toBe('truncated');
  });

  test.each(['{"id":', '[7]'])('a call with %s for arguments has none', async (written) => {
    const { wanted } = await call(api, { toolCalls: [{ name: 'find', arguments: written }] }, { request: { tools } });
    expect(wanted.calls).toEqual([{ id: expect.any(String), name: 'find', arguments: undefined }]);
  });

  test('an empty list of tools is not sent', async () => {
    const { requests } = await call(api, 'Hei', { request: { tools: [] } });
    expect(requests[0].body).not.toHaveProperty('tools');
  });

  test('a conversation goes on after an empty answer', async () => {
    const messages = [question, { role: 'assistant', content: '' }, question];
    expect(await call(api, 'Hei', { request: { messages } })).toMatchObject({ ending: 'answered' });
  });

  test('the fake provider rejects a result that belongs to no call', async () => {
    const verbatim = [];
    const calls = [{ id: 'a', name: 'find', output: 'sak 7', failed: false }];
    const messages = [question, { role: 'tools', calls, verbatim }];
    expect(await call(api, 'Hei', { request: { tools, messages } })).toMatchObject({ failure: 'rejected' });
  });
});

test.each([{}, { content: [] }])(
  'a reasoning item that is an id and %j is not sent back, as the provider has stored nothing',
  async (rest) => {
    const output = [
      { type: 'reasoning', id: 'rs_1', summary: [], ...rest },
      { type: 'function_call', id: 'fc_1', call_id: 'a', name: 'find', arguments: '{"id":7}' },
    ];
    const { completion, request } = await goOn('openai-responses', raw(200, { status: 'completed', output }));
    expect(JSON.stringify(request.body)).not.toMatch(/rs_1|fc_1/);
    expect(completion.text).toBe('Ferdig');
  },
);

test('fields of a Chat server’s own go back with its call', async () => {
  const made = {
    id: 'a',
    type: 'function',
    function: { name: 'find', arguments: '' },
    extra_content: { signature: 'x' },
  };
  const message = { role: 'assistant', content: null, tool_calls: [made] };
  const { wanted, request } = await goOn('openai-chat', raw(200, { choices: [{ finish_reason: 'stop', message }] }));
  expect(wanted.calls[0].arguments).toEqual({});
  expect(request.body.messages[1]).toEqual(message);
});
