import { setImmediate } from 'node:timers/promises';
import { jest } from '@jest/globals';
import fc from 'fast-check';
import { Limiter } from './limiter.ts';

afterEach(() => jest.restoreAllMocks());

/** Calls that stay under way until the test ends them. */
function callsTo(limiter) {
  const active = [];
  return {
    active,
    async start(count, tenant = 'a', signals = []) {
      for (let n = 0; n < count; n++)
        void limiter.enter(tenant, signals).then((leave) => leave && active.push({ tenant, leave }));
      await setImmediate();
    },
    async end(verdict, count = active.length) {
      for (const { leave } of active.splice(0, count)) leave(verdict);
      await setImmediate();
    },
  };
}

test('a burst of rate limits halves what was under way, once', async () => {
  const calls = callsTo(new Limiter(256));
  await calls.start(16);
  await calls.end('rate-limited');
  await calls.start(16);
  expect(calls.active).toHaveLength(8);
});

test('one call is always let through', async () => {
  const calls = callsTo(new Limiter(4));
  await calls.start(100);
  for (let round = 0; round < 10; round++) await calls.end('rate-limited');
  expect(calls.active).toHaveLength(1);
});

test('answers raise the limit slowly after a rate limit, then quickly, and never past the most', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const calls = callsTo(new Limiter(32));
  await calls.start(8);
  await calls.end('rate-limited');
  await calls.start(500);
  const sizes = [];
  for (const now of [0, 0, 0, 11_000, 11_000, 11_000, 11_000]) {
    clock.mockReturnValue(now);
    await calls.end('answered');
    sizes.push(calls.active.length);
  }
  expect(sizes).toEqual([4, 5, 6, 12, 24, 32, 32]);
});

test("a tenant's calls go ahead of the many that another has waiting, until each has half", async () => {
  const calls = callsTo(new Limiter(4));
  await calls.start(100, 'large');
  await calls.start(100, 'small');
  await calls.end('answered', 2);
  expect(calls.active.map(({ tenant }) => tenant)).toEqual(['large', 'large', 'small', 'small']);
});

test('with one place, tenants take turns', async () => {
  const calls = callsTo(new Limiter(1));
  for (const tenant of 'abc') await calls.start(5, tenant);
  let order = '';
  for (let turn = 0; turn < 7; turn++) {
    order += calls.active[0].tenant;
    await calls.end('answered');
  }
  expect(order).toBe('aabcabc');
});

test('whatever happens, the limit holds, and every call that is not aborted gets its turn', async () => {
  const step = fc.constantFrom('a', 'b', 'aborted', 'answered', 'rate-limited', 'neither');
  const holds = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const calls = callsTo(new Limiter(3));
    let left = 0;
    for (const each of steps) {
      const before = calls.active.length;
      if (each === 'aborted') {
        const controller = new AbortController();
        await calls.start(1, 'a', [controller.signal]);
        controller.abort();
        left += calls.active.length - before;
      } else if (each.length === 1) {
        await calls.start(2, each);
        left += 2;
      } else {
        await calls.end(each, 1);
        left -= Math.min(before, 1);
      }
      expect(calls.active.length).toBeLessThanOrEqual(3);
    }
    for (; calls.active.length > 0; left--) await calls.end('neither', 1);
    expect(left).toBe(0);
  });
  await fc.assert(holds, { seed: 1, numRuns: 50 });
});
