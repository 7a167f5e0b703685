import fc from 'fast-check';
import { AutomaticPace } from './pace.ts';
import { Window } from './window.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const plain = { steps: [{ expected: {} }] };

/** Times that differ by a factor of `e ** spread`, as a model's do. */
function timesAround(ms, spread, seed) {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 1, max: 9999 })), { seed, numRuns: 4001 });
  let next = 0;
  const uniform = () => draws[next++ % draws.length] / 10_000;
  return () => ms * Math.exp(spread * Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()));
}

/** It works on `limit` calls at once, and keeps the rest waiting. */
function queueing(limit, timeOf) {
  const freeAt = Array(limit).fill(0);
  const provider = {
    underWay: 0,
    most: 0,
    work: 0,
    times: [],
    async call() {
      const ms = Math.round(timeOf(provider.times.length));
      const first = freeAt.indexOf(Math.min(...freeAt));
      freeAt[first] = Math.max(freeAt[first], Date.now()) + ms;
      const took = freeAt[first] - Date.now();
      provider.work += ms;
      provider.times.push(took);
      provider.most = Math.max(provider.most, ++provider.underWay);
      await sleep(took);
      provider.underWay--;
      return took;
    },
  };
  return provider;
}

/** Gives the milliseconds that it took. */
async function run(cases, service, judge, { timeoutMs = 600_000, room = Infinity, testCase = plain } = {}) {
  const windows = { answers: new Window(256, timeoutMs), judges: new Window(256, timeoutMs) };
  const pace = new AutomaticPace(windows, 256, () => room);
  const { signal } = new AbortController();
  const attempt = async (turn) => {
    turn.leave('answers', await service.call());
    await turn.waitForJudge(signal);
    turn.leave('judges', await judge.call());
    turn.end();
  };
  const start = Date.now();
  const attempts = [];
  const starting = (async () => {
    while (attempts.length < cases) attempts.push(attempt(await pace.enter(signal, testCase)));
  })();
  await vi.runAllTimersAsync();
  await starting;
  await Promise.all(attempts);
  return Date.now() - start;
}

const mean = (times) => times.reduce((sum, ms) => sum + ms) / times.length;

test.each([
  [4, 0, 3],
  [16, 0, 1.7],
  [64, 0, 1.6],
  [64, 0.3, 1.6],
  [64, 0.8, 1.6],
])(
  'a provider that queues past %i, with a spread of %d, is kept busy without a long queue',
  async (limit, spread, slowness) => {
    for (const seed of [1, 2]) {
      const provider = queueing(limit, timesAround(300, spread, seed));
      const ms = await run(Math.min(1500, limit * 100), provider, provider);
      expect(ms / (provider.work / limit)).toBeLessThan(1.3);
      expect(mean(provider.times) / (provider.work / provider.times.length)).toBeLessThan(slowness);
    }
  },
);

test('uneven times are not taken for a queue', async () => {
  for (const seed of [1, 2, 3, 4]) {
    const [service, judge] = [queueing(256, timesAround(3000, 0.8, seed)), queueing(256, () => 500)];
    const ms = await run(1000, service, judge);
    expect(service.work / ms).toBeGreaterThan(32);
  }
});

test('the pace recovers when the later cases simply take longer', async () => {
  const service = queueing(256, (call) => (call < 200 ? 300 : 3000));
  const ms = await run(
    2000,
    service,
    queueing(256, () => 100),
  );
  expect(service.work / ms).toBeGreaterThan(32);
});

test('a slow judge does not hold up the answers', async () => {
  let lastAnswerAt;
  const service = queueing(64, () => ((lastAnswerAt = Date.now()), 300));
  const start = Date.now();
  await run(
    200,
    service,
    queueing(2, () => 5000),
  );
  expect(lastAnswerAt - start).toBeLessThan(3000);
});

test.each([5, 20, 30])(
  'a server that takes one call at a time, for %i s, is not driven to its time limit',
  async (seconds) => {
    const provider = queueing(1, () => seconds * 1000);
    await run(300, provider, provider);
    expect(Math.max(...provider.times)).toBeLessThan(600_000);
  },
);

test.each([
  ['with no room under a cap', { room: 0 }],
  ['with a time limit', { testCase: { steps: [{ expected: { maxSeconds: 5 } }] } }],
  ["with a host's evaluator", { testCase: { steps: [{ expected: { checks: { tone: {} } } }] } }],
])('attempts %s are made eight at a time', async (_, options) => {
  const provider = queueing(256, () => 300);
  await run(100, provider, provider, options);
  expect(provider.most).toBe(8);
});

test('the answers that have queued up are judged eight at a time once a cap is set', async () => {
  let room = Infinity;
  const windows = { answers: { size: 64, begin() {} }, judges: { size: 64, begin: () => 0 } };
  const pace = new AutomaticPace(windows, 256, () => room);
  const turns = await Promise.all(Array.from({ length: 20 }, () => pace.enter(new AbortController().signal, plain)));
  room = 0;
  expect(turns.filter((turn) => turn.judgeAtOnce())).toHaveLength(8);
});

test('whatever the times are, a window stays between its bounds and at most doubles in a round', () => {
  const time = fc.oneof(fc.nat(1000), fc.constantFrom(0, 300, Infinity));
  const holds = fc.property(fc.integer({ min: 1, max: 300 }), fc.array(time, { size: 'large' }), (most, times) => {
    const window = new Window(most, 2000);
    for (const ms of times) {
      const before = window.size;
      window.end(window.begin(before), ms);
      expect(window.size >= Math.min(4, most) && window.size <= Math.min(most, 2 * before)).toBe(true);
    }
  });
  fc.assert(holds, { seed: 1 });
});
