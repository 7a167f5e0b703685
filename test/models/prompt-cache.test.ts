import { APIS, setUp } from './harness.ts';

const instructions = 'Svar kort og presist. '.repeat(100);
const model = { id: 'gpt-6-luna' };
const isMarked = ({ body }) => /cache_control|prompt_cache_breakpoint/.test(JSON.stringify(body));
const mentionsCache = ({ body }) => /cache/.test(JSON.stringify(body));

afterEach(() => vi.restoreAllMocks());

describe.each(APIS)('%s', (api) => {
  test('one call writes instructions that come again, and those after it read them, with the same words', async () => {
    const { ask, requests } = await setUp(api, 'Ja', { model });
    const wave = () => Promise.all([1, 2, 3, 4].map(() => ask({ instructions })));
    await wave();
    expect(requests.filter(isMarked)).toHaveLength(1);
    await wave();
    expect(requests.filter(isMarked)).toHaveLength(5);
    expect(new Set(requests.map((request) => request.instructions + request.input))).toEqual(
      new Set([`${instructions}Hei`]),
    );
  });

  test('a provider that rejects the marks is asked without them from then on', async () => {
    const { ask, provider, requests } = await setUp(api, 'Ja', { model });
    provider.script = (request) => (isMarked(request) ? { error: 'bad-request' } : 'Ja');
    for (let call = 0; call < 3; call++) expect((await ask({ instructions })).text).toBe('Ja');
    expect(requests.map(isMarked)).toEqual([false, true, false, false]);
  });
});

test("nothing is marked that is used once, by another tenant, or after the cache's lifetime", async () => {
  const { ask, requests } = await setUp('anthropic', 'Ja');
  await ask({ instructions });
  await ask({ instructions: `${instructions}!` });
  await ask({ instructions, tenant: 'other' });
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 301_000);
  await ask({ instructions });
  expect(requests.map(isMarked)).toEqual([false, false, false, false]);
});

test.each([
  ['short instructions', 'anthropic', {}, 'Svar kort.'],
  ['a model that has it turned off', 'anthropic', { model: { promptCache: false } }, instructions],
  ['a model that caches by itself', 'openai-chat', { model: { id: 'gpt-5.2' } }, instructions],
  ['a compatible server', 'openai-responses', { model, connection: { dialect: 'compatible' } }, instructions],
])('nothing about caches is sent for %s', async (_, api, settings, text) => {
  const { ask, requests } = await setUp(api, 'Ja', settings);
  for (let call = 0; call < 2; call++) await ask({ instructions: text });
  expect(requests.map(mentionsCache)).toEqual([false, false]);
});

test('OpenAI is left to cache a whole prompt only in a conversation', async () => {
  const { ask, requests } = await setUp('openai-chat', 'Ja', { model: { promptCache: true } });
  await ask({ instructions });
  await ask({ instructions, messages: ['user', 'assistant', 'user'].map((role) => ({ role, content: 'Hei' })) });
  expect(requests.map(({ body }) => body.prompt_cache_options.mode)).toEqual(['explicit', 'implicit']);
  expect(requests[0].body.prompt_cache_key).toBe(requests[1].body.prompt_cache_key);
});
