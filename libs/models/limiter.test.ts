import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { Limiter } from './limiter.ts';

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
    async end(count = active.length) {
      for (const { leave } of active.splice(0, count)) leave();
      await setImmediate();
    },
  };
}

test("a tenant's calls go ahead of the many that another has waiting, until each has half", async () => {
  const calls = callsTo(new Limiter({ size: 4 }, 8));
  await calls.start(100, 'large');
  await calls.start(100, 'small');
  await calls.end(2);
  expect(calls.active.map(({ tenant }) => tenant)).toEqual(['large', 'large', 'small', 'small']);
});

test('a tenant whose calls hang leaves a share for the next, and every tenant gets one call', async () => {
  const calls = callsTo(new Limiter({ size: 256 }, 8));
  const tenants = ['a', 'b', 'c', 'd', 'e'];
  for (const tenant of tenants) await calls.start(256, tenant);
  const held = tenants.map((name) => calls.active.filter(({ tenant }) => tenant === name).length);
  expect(held).toEqual([228, 25, 3, 1, 1]);
});

test('a tenant alone has all of a small limit', async () => {
  const calls = callsTo(new Limiter({ size: 8 }, 8));
  await calls.start(100);
  expect(calls.active).toHaveLength(8);
});

test('whatever happens, the limit is passed by at most one call for each further tenant, and every call that is not aborted gets its turn', async () => {
  const step = fc.constantFrom('a', 'b', 'aborted', 'end', 'end', 'end');
  const holds = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const calls = callsTo(new Limiter({ size: 3 }, 8));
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
        await calls.end(1);
        left -= Math.min(before, 1);
      }
      const tenants = new Set(calls.active.map(({ tenant }) => tenant));
      expect(calls.active.length).toBeLessThanOrEqual(3 + Math.max(0, tenants.size - 1));
    }
    for (; calls.active.length > 0; left--) await calls.end(1);
    expect(left).toBe(0);
  });
  await fc.assert(holds, { seed: 1, numRuns: 50 });
});
