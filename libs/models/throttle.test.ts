import { seededRandom } from '#rules';
import { resolveConnection, resolveRoute } from './routes.ts';
import { Throttle, Traffic } from './throttle.ts';

beforeEach(() => {
  vi.useFakeTimers();
  // The pause before a retry has jitter.
  const jitter = vi.spyOn(Math, 'random').mockImplementation(seededRandom(1));
  return () => jitter.mockRestore();
});
afterEach(() => vi.useRealTimers());

const BUSY = { cause: 'passing-error', isBusy: true };

/** `refuses` gives the wait to ask for, or `BUSY`, or nothing to take the call. It has one limit for both its models. */
function providerThat(refuses, ms = 300) {
  const [route, traffic] = [resolveRoute('model', {}, resolveConnection('one', { api: 'openai-chat' })), new Traffic()];
  const throttles = { service: new Throttle(route, traffic), judge: new Throttle(route, traffic) };
  const provider = { underWay: 0, answered: 0, refused: 0 };
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
  async function tryOnce(from) {
    const askedMs = refuses(provider, from);
    if (askedMs !== undefined) {
      provider.refused++;
      await sleep(5);
      return { ending: { ending: 'failed' }, retry: askedMs === BUSY ? BUSY : { cause: 'rate-limit', askedMs } };
    }
    provider.answered++;
    provider.underWay++;
    await sleep(ms);
    provider.underWay--;
    return { ending: { ending: 'answered' }, call: { servedModel: 'model' } };
  }
  /** Gives the milliseconds until all were answered, or NaN if one was given up. */
  provider.send = async (calls, atOnce, tenant = 'a', model = 'service') => {
    const start = Date.now();
    let [left, isWhole] = [calls, true];
    const work = async () => {
      while (left-- > 0)
        if ((await throttles[model].send(tenant, [], () => tryOnce({ tenant, model }))).retry) isWhole = false;
    };
    await Promise.all(Array.from({ length: atOnce }, work));
    return isWhole ? Date.now() - start : NaN;
  };
  return provider;
}

const atOnce =
  (limit, waitMs = 1000) =>
  ({ underWay }) =>
    underWay >= limit ? waitMs : undefined;

function aMinute(limit) {
  const start = Date.now();
  return ({ answered }) => {
    const passed = Date.now() - start;
    return answered >= limit * (Math.floor(passed / 60_000) + 1) ? 60_000 - (passed % 60_000) : undefined;
  };
}

async function finished(work) {
  await vi.runAllTimersAsync();
  return work;
}

test.each([
  [1, 0.3],
  [4, 0.15],
  [64, 0.05],
])('a limit of %i at once is filled, with under %f calls refused for each answered', async (limit, refused) => {
  const provider = providerThat(atOnce(limit));
  expect(await finished(provider.send(limit * 50, limit * 2))).toBeLessThan(50 * 300 * 1.15);
  expect(provider.refused / provider.answered).toBeLessThan(refused);
});

test('a limit for each minute is used up in each, and few calls are sent while it is spent', async () => {
  const provider = providerThat(aMinute(300), 3000);
  expect(await finished(provider.send(1500, 64))).toBeLessThan(5 * 60_000);
  expect(provider.refused).toBeLessThan(300);
});

test('no call is given up for the time that it waited behind our own', async () => {
  expect(await finished(providerThat(aMinute(3)).send(100, 100))).toBeLessThan(34 * 60_000);
});

test('a provider that refuses everything is given up on', async () => {
  expect(await finished(providerThat(() => 1000).send(1, 1))).toBeNaN();
});

test('a tenant gets its share of a limit that another has filled', async () => {
  const provider = providerThat(atOnce(16));
  const large = provider.send(2000, 100, 'large');
  await vi.advanceTimersByTimeAsync(5000);
  const small = provider.send(80, 8, 'small');
  expect(await finished(small)).toBeLessThan(10 * 300 + 2000);
  expect(await large).not.toBeNaN();
});

test('a limit that has been lifted is used within a few calls', async () => {
  let limit = 1;
  const provider = providerThat((state) => atOnce(limit)(state));
  await finished(provider.send(2, 2));
  limit = 4;
  expect(await finished(provider.send(24, 4))).toBeLessThan(10 * 300);
});

test.each([1000, 20_000])(
  'a single call that waits %i ms is not starved by a tenant that has filled the limit',
  async (waitMs) => {
    const provider = providerThat(atOnce(4, waitMs));
    void provider.send(2000, 100, 'large');
    await vi.advanceTimersByTimeAsync(5000);
    expect(await finished(provider.send(1, 1, 'small'))).toBeLessThan(waitMs + 1500);
  },
);

test.each([300, 30_000])('an overload that our own calls of %i ms cause costs none its result', async (ms) => {
  const provider = providerThat(atOnce(16, BUSY), ms);
  await finished(provider.send(1, 1));
  expect(await finished(provider.send(400, 100))).toBeLessThan(25 * ms * 1.2);
});

test('a model that goes down is given up on within a minute', async () => {
  const provider = providerThat(({ answered }) => (answered > 0 ? BUSY : undefined));
  const start = Date.now();
  expect(await finished(provider.send(33, 32))).toBeNaN();
  expect(Date.now() - start).toBeLessThan(60_000);
});

test.each([
  ['429', 20_000],
  ['503', BUSY],
])("a judge that gets %s for twenty minutes, while the service's calls fill their limit, waits", async (_, refusal) => {
  const provider = providerThat(atOnce(1, refusal), 60_000);
  await finished(provider.send(1, 1, 'a', 'judge'));
  void provider.send(20, 1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await finished(provider.send(1, 1, 'a', 'judge'))).toBeGreaterThan(20 * 60_000);
});

test("a model that has never answered is not waited for, however busy the connection's others are", async () => {
  const provider = providerThat((_, { model }) => (model === 'judge' ? BUSY : undefined), 60_000);
  void provider.send(20, 1);
  await finished(provider.send(1, 1, 'a', 'judge'));
  expect(provider.refused).toBe(6);
});

test('a call that never fits the limit is given up within the hour, and slows another tenant for two minutes', async () => {
  const provider = providerThat((_, { tenant }) => (tenant === 'too-large' ? 60_000 : undefined), 10_000);
  const large = provider.send(1, 1, 'too-large');
  await vi.advanceTimersByTimeAsync(1000);
  const others = [provider.send(80, 8), provider.send(500, 1, 'steady')];
  expect(await finished(large)).toBeNaN();
  expect(provider.refused).toBeLessThanOrEqual(60);
  expect(await others[0]).toBeLessThan(5 * 60_000);
});

test("calls that run out of time in a gateway's queue are tried again with fewer beside them", async () => {
  const route = resolveRoute('model', {}, resolveConnection('one', { api: 'openai-chat' }));
  const throttle = new Throttle(route, new Traffic());
  let underWay = 0;
  async function tryOnce() {
    underWay++;
    await new Promise((resolve) => setTimeout(resolve, 30_000));
    const isLate = underWay > 8;
    setTimeout(() => underWay--, 0);
    await new Promise((resolve) => setTimeout(resolve, 1));
    return isLate ? { call: { cutOff: {} }, retry: { cause: 'passing-error' } } : { call: { servedModel: 'model' } };
  }
  const outcomes = await finished(Promise.all(Array.from({ length: 64 }, () => throttle.send('a', [], tryOnce))));
  expect(outcomes.filter(({ retry }) => retry)).toEqual([]);
});
