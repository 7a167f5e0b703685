import { seededRandom } from '#rules';
import { resolveConnection, resolveRoute } from './routes.ts';
import { Throttle } from './throttle.ts';

beforeEach(() => {
  vi.useFakeTimers();
  // The pause before a retry has jitter.
  const jitter = vi.spyOn(Math, 'random').mockImplementation(seededRandom(1));
  return () => jitter.mockRestore();
});
afterEach(() => vi.useRealTimers());

/** `refuses` gives the wait to ask for, or nothing to take the call. */
function providerThat(refuses, ms = 300) {
  const throttle = new Throttle(resolveRoute('model', {}, resolveConnection('one', { api: 'openai-chat' })));
  const provider = { underWay: 0, answered: 0, refused: 0 };
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
  async function tryOnce() {
    const askedMs = refuses(provider);
    if (askedMs !== undefined) {
      provider.refused++;
      await sleep(5);
      return { ending: { ending: 'failed' }, retry: { cause: 'rate-limit', askedMs } };
    }
    provider.answered++;
    provider.underWay++;
    await sleep(ms);
    provider.underWay--;
    return { ending: { ending: 'answered' }, call: { servedModel: 'model' } };
  }
  /** Gives the milliseconds until all were answered, or NaN if one was given up. */
  provider.send = async (calls, atOnce, tenant = 'a') => {
    const start = Date.now();
    let [left, isWhole] = [calls, true];
    const work = async () => {
      while (left-- > 0) if ((await throttle.send(tenant, [], tryOnce)).retry) isWhole = false;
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
