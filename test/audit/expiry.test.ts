import { randomUUID } from 'node:crypto';
import { AuditLog, Erasure, Retention } from '#platform';
import { TestHost } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, judgedCases, useWorld } from '../support/world.ts';
import { dump, entriesOf, withoutTriggers } from './support.ts';

const world = useWorld();

const expire = ({ id }) => world.host.get(Erasure).expireRun(world.caller, id);
const keepFor = (days) => world.host.get(Retention).set(world.caller, { days });
const isExpired = async ({ id }) => (await world.runs.get(world.caller, id)).textsErasedAt !== null;

async function runOfAge(days) {
  const run = await world.run(checkedCases(1));
  await withoutTriggers(
    world,
    'runs',
    `UPDATE runs SET ended_at = now() - interval '${days} days' WHERE id = '${run.id}'`,
  );
  return run;
}

test('expiring a run erases its texts, also in the runs that share them, and leaves cases and scores', async () => {
  world.answer = () => 'q ANSWER';
  const first = await world.run(judgedCases(2));
  const again = await world.derive(first, 'judge-again');
  world.answer = () => 'q later';
  const later = await world.rerun();
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 1, basis: 'observed' }]);

  const expiry = await expire(again);
  expect(expiry.runs).toEqual([first.id, again.id]);
  expect((await dump(world)).filter((line) => line.includes('ANSWER'))).toEqual([]);
  expect((await world.attempts(first))[0]).toMatchObject({
    erased: 'answer',
    input: 'q0',
    output: undefined,
    outcome: 'passed',
  });
  expect((await world.attempts(later))[0].output).toBe('q later');
  expect((await world.decide()).verdict).toBe('pass');
  await expect(world.derive(first, 'judge-again')).rejects.toMatchObject({ code: 'texts-erased' });
  expect(await expire(first)).toEqual(expiry);
  expect(await entriesOf(world, { action: 'run-expired' })).toHaveLength(2);
  expect((await world.host.get(AuditLog).verify(world.caller)).intact).toBe(true);
});

test('a run is not expired while one that builds on it is under way', async () => {
  const first = await world.run(judgedCases(1));
  world.judge = () => ({ text: '', delayMs: 30_000 });
  const again = await world.runs.derive(world.caller, first.id, { mode: 'judge-again' });
  await expect(expire(first)).rejects.toMatchObject({ code: 'run-under-way' });
  await world.runs.cancel(world.caller, again.id);
});

test('a tenant sets its own retention, with no permission that crosses tenants', async () => {
  const setAs = (permission) => world.http('put', '/retention', { permissions: [permission] }).send({ days: 30 });
  await setAs('operate').expect(403);
  await setAs('manage').expect(200);
});

test("runs expire by themselves after their own tenant's time, and by default never", async () => {
  const withoutSetting = world.tenant;
  const kept = await runOfAge(9000);
  world.tenant += '-limited';
  const [old, recent] = [await runOfAge(31), await runOfAge(29)];
  expect((await world.http('get', '/retention?days=20')).body).toMatchObject({ days: null, runsDue: 2 });
  expect(await keepFor(30)).toMatchObject({ days: 30, runsDue: 1 });

  await world.restart();
  await eventually(() => isExpired(old));
  expect(await isExpired(recent)).toBe(false);
  expect((await entriesOf(world)).slice(-2)).toMatchObject([
    { action: 'retention-set', details: { days: 30 } },
    { action: 'run-expired', actor: 'Etterprov', subject: { run: old.id } },
  ]);
  world.tenant = withoutSetting;
  expect(await isExpired(kept)).toBe(false);
});

/** To the database, a clock that moves on is the same as all that it has recorded moving back. */
async function moveClock(hours) {
  const back = `- interval '${hours} hours'`;
  await withoutTriggers(world, 'runs', `UPDATE runs SET ended_at = ended_at ${back} WHERE true`);
  const [{ clock }] = await world.sql('SELECT clock FROM retention');
  const moved =
    clock && JSON.stringify(clock, (_, value) => (typeof value === 'number' ? value - hours * 3_600_000 : value));
  await world.sql(`UPDATE retention SET set_at = set_at ${back}, clock = $1`, [moved]);
}

/** Tenants are swept in order, so this one has had its turn when a later one's old run has expired. */
async function restartAndSweep() {
  const { tenant } = world;
  world.tenant = `u-${randomUUID()}`;
  const old = await runOfAge(2);
  await keepFor(1);
  await world.restart();
  await eventually(() => isExpired(old));
  world.tenant = tenant;
}

test('a clock that is 400 days ahead for some hours erases nothing, then or later', async () => {
  const run = await runOfAge(1);
  await keepFor(365);
  for (const hours of [400 * 24, 6, -400 * 24, 25]) {
    await moveClock(hours);
    await restartAndSweep();
    expect(await isExpired(run)).toBe(false);
  }
});

slowTest('runs that became due during a long downtime expire a day after it', async () => {
  const run = await runOfAge(1);
  await keepFor(365);
  for (const hours of [400 * 24, 25]) {
    await moveClock(hours);
    await restartAndSweep();
  }
  expect(await isExpired(run)).toBe(true);
});

testOnServer('instances that expire at once expire each run once', async () => {
  const runs = [await runOfAge(4), await runOfAge(3), await runOfAge(2)];
  await keepFor(1);
  const hosts = await Promise.all([TestHost.start(world.options), TestHost.start(world.options)]);
  await eventually(() => isExpired(runs[2]));
  await Promise.all(hosts.map((host) => host.close()));
  const entries = await entriesOf(world, { action: 'run-expired' });
  expect(entries.map(({ subject }) => subject.run)).toEqual(runs.map(({ id }) => id));
});
