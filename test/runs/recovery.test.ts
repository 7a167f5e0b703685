import { Database } from '#database';
import { judgeReply, TestHost } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { hostModule } from '../support/host-module.ts';
import { checkedCases, eventually, judgedCases, useWorld } from '../support/world.ts';

const script = {};
const world = useWorld((settings) => ({ ...settings, imports: [hostModule(script)] }));

let invoked;
const hang = () => new Promise(() => {});
const answerUnless = (hangsOn) => {
  script.invoke = ({ input }) => {
    invoked.push(input);
    return hangsOn(input) ? hang() : input;
  };
};
beforeEach(() => {
  invoked = [];
  script.description = {};
});

/** Takes the lease from its worker and winds the clock past it, as if that worker had died. Returns its last heartbeat. */
async function outliveLease() {
  const [{ heartbeat_at }] = await world.sql(
    `UPDATE evaluations SET lease_id = gen_random_uuid(), lease_expires_at = now() - interval '1 second' WHERE lease_id IS NOT NULL RETURNING heartbeat_at`,
  );
  return heartbeat_at.toISOString();
}

/** Has the database add `change` to every update of a lease, for as long as `meanwhile` lasts. */
async function tamperingWithLeases(change, meanwhile) {
  const database = world.host.get(Database);
  await database.outsideTenants(
    `CREATE FUNCTION etterprov.tamper() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${change}; RETURN NEW; END $$;
     CREATE TRIGGER tamper BEFORE UPDATE ON etterprov.evaluations FOR EACH ROW EXECUTE FUNCTION etterprov.tamper()`,
  );
  await meanwhile().finally(() => database.outsideTenants('DROP FUNCTION etterprov.tamper CASCADE'));
}
const OVERDUE = `NEW.lease_expires_at = now() - interval '1 second'`;

const own = (replaySafe) => ({ spec: { kind: 'own', replaySafe }, concurrency: 1 });

test('a replay-safe run goes on with only what remains', async () => {
  answerUnless(() => invoked.length === 3);
  const started = await world.start(checkedCases(4), own(true));
  await eventually(() => invoked.length === 3);
  await outliveLease();
  expect(await world.wait(started)).toMatchObject({ state: 'completed', counts: { passed: 4 } });
  expect(invoked).toEqual(['q0', 'q1', 'q2', 'q2', 'q3']);
});

test.each([true, false])('what a dead worker had not booked is booked once (replay-safe: %s)', async (replaySafe) => {
  answerUnless(() => invoked.length === 1);
  const started = await world.start(checkedCases(1), own(replaySafe));
  await eventually(() => invoked.length === 1);
  const answers = [{ model: 'gpt-6-luna', calls: 3, amounts: [{ currency: 'NOK', amount: 7 }] }];
  await world.sql(
    `WITH outlived AS (UPDATE evaluations SET lease_id = gen_random_uuid(), lease_expires_at = now() RETURNING id)
     UPDATE runs SET progress = progress::jsonb || $1 WHERE evaluation_id IN (SELECT id FROM outlived)`,
    [{ unbooked: { answers, judges: [] } }],
  );
  expect((await world.wait(started)).state).toBe(replaySafe ? 'completed' : 'interrupted');
  expect(await world.sql('SELECT amount::float FROM monthly_totals')).toEqual([{ amount: 7 }]);
  expect(await world.sql(`SELECT FROM runs WHERE progress->'unbooked' IS NOT NULL`)).toEqual([]);
});

test.each([
  ['the run', (id) => `/eval-runs/${id}`, (body) => body],
  ['the list', () => '/eval-runs', (body) => body.items[0]],
  ['the list of interrupted runs', () => '/eval-runs?state=interrupted', (body) => body.items[0]],
])('any other run reads as interrupted in %s, ended at its last heartbeat', async (_, path, runIn) => {
  answerUnless((input) => input === 'q2');
  const { id } = await world.start(checkedCases(4), own(false));
  await eventually(() => invoked.length === 3);
  const endedAt = await outliveLease();
  expect(runIn((await world.http('get', path(id))).body)).toMatchObject({
    state: 'interrupted',
    stop: { code: 'crashed' },
    endedAt,
    counts: { passed: 2, cancelled: 2 },
  });
});

test('a worker that is late in renewing its lease is not taken for dead by its own process', async () => {
  answerUnless(() => true);
  await tamperingWithLeases(OVERDUE, async () => {
    const started = await world.start(checkedCases(2), own(false));
    await eventually(() => invoked.length === 1);
    expect((await world.runs.get(world.caller, started.id)).state).toBe('running');
    expect((await world.runs.cancel(world.caller, started.id)).state).toBe('cancelled');
  });
  expect(await world.sql('SELECT takeovers FROM evaluations')).toEqual([{ takeovers: 0 }]);
});

test("a reader that loses the lease while it ends a dead worker's run still gets its answer", async () => {
  answerUnless(() => true);
  const started = await world.start(checkedCases(2), own(false));
  await eventually(() => invoked.length === 1);
  await tamperingWithLeases(`NEW.lease_id = gen_random_uuid(); ${OVERDUE}`, async () => {
    await outliveLease();
    await world.http('get', `/eval-runs/${started.id}/attempts`).expect(200);
  });
  expect((await world.wait(started)).state).toBe('interrupted');
});

test('an attempt that was started is never repeated unless the service is replay-safe', async () => {
  answerUnless((input) => input === 'q1');
  const started = await world.start(checkedCases(3), own(false));
  await eventually(() => invoked.length === 2);
  await outliveLease();
  const resumed = await world.derive(await world.wait(started), 'retry-errors');

  expect(invoked).toEqual(['q0', 'q1', 'q2']);
  expect(await world.attempts(resumed, { outcome: 'errored' })).toMatchObject([
    { case: 'c1', error: { code: 'runs.error.not-repeated' } },
  ]);
  await expect(world.derive(resumed, 'retry-errors')).rejects.toMatchObject({ code: 'nothing-to-derive' });
});

test('a run whose answers are all saved goes on to judge them, replay-safe or not', async () => {
  answerUnless(() => false);
  world.judge = (request) => (world.judgeRequests.length === 2 ? { stall: true } : judgeReply(request));
  const started = await world.start(judgedCases(2), own(false));
  await eventually(() => world.judgeRequests.length === 2);
  await outliveLease();
  expect(await world.wait(started)).toMatchObject({ state: 'completed', counts: { passed: 2 } });
  expect(invoked).toEqual(['q0', 'q1']);
});

test('after a crash the cost is marked partial, since calls may have been lost', async () => {
  world.answer = ({ input }) => (world.serviceRequests.length === 2 ? { stall: true } : input);
  const started = await world.start(checkedCases(2), { concurrency: 1 });
  await eventually(() => world.serviceRequests.length === 2);
  await outliveLease();
  expect((await world.wait(started)).usage.answers).toMatchObject({ calls: 2, cost: { partial: true } });
});

slowTest('a run that has been taken over three times is not taken over again', async () => {
  answerUnless(() => true);
  const started = await world.start(checkedCases(1), own(true));
  for (const calls of [1, 2, 3, 4]) {
    await eventually(() => invoked.length === calls);
    await outliveLease();
  }
  expect(await world.wait(started)).toMatchObject({ state: 'interrupted', stop: { code: 'too-many-takeovers' } });
  expect(invoked).toHaveLength(4);
});

test('a worker that has lost its lease can write nothing', async () => {
  script.invoke = async ({ input }) => {
    invoked.push(input);
    if (invoked.length > 1) return 'q, on time';
    await outliveLease();
    return 'q, too late';
  };
  const run = await world.run(checkedCases(1), own(true));
  expect(await world.attempts(run)).toMatchObject([{ output: 'q, on time' }]);
});

test('a run does not go on under code that has changed since it started', async () => {
  answerUnless((input) => input === 'q1');
  const started = await world.start(checkedCases(2), own(true));
  await eventually(() => invoked.length === 2);
  script.description = { revisions: { code: 'new' } };
  await outliveLease();
  expect(await world.wait(started)).toMatchObject({ state: 'interrupted', stop: { code: 'spec-changed' } });
});

test('a clean shutdown hands a run over, and nothing is paid for twice', async () => {
  world.answer = ({ input }) => ({ text: input, delayMs: 50 });
  const started = await world.start(judgedCases(40), { concurrency: 4 });
  await eventually(() => world.serviceRequests.length > 8);
  await world.restart();
  expect(await world.wait(started)).toMatchObject({ state: 'completed', counts: { passed: 40 } });
  expect(world.provider.requests).toHaveLength(80);
});

testOnServer('a live run is left alone by another instance that starts and reads it', async () => {
  let finish;
  script.invoke = ({ input }) => (invoked.push(input), new Promise((resolve) => (finish = () => resolve(input))));
  const started = await world.start(checkedCases(1), own(false));
  await eventually(() => finish);

  const other = await TestHost.start(world.options);
  const seen = await other.get(world.runs.constructor).wait(world.caller, started.id, { timeoutMs: 1500 });
  await other.close();
  finish();
  expect(seen.state).toBe('running');
  expect(await world.wait(started)).toMatchObject({ state: 'completed', counts: { passed: 1 } });
  expect(invoked).toEqual(['q0']);
});
