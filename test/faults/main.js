import { randomInt } from 'node:crypto';
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CHECKS } from './checks.js';
import { FarEnds } from './far-ends.js';
import { Faults } from './faults.js';
import { Instances } from './instances.js';
import { Postgres } from './postgres.js';
import { Receiver } from './receiver.js';
import { groupBy, randomFor, until } from './support.js';
import { takeovers } from './takeovers.js';
import { accountFor } from './usage.js';
import { Users } from './users.js';
import { Watcher } from './watcher.js';
import { Witness } from './witness.js';

const { quick, seed, keep } = parseArgs({
  options: {
    quick: { type: 'boolean' },
    seed: { type: 'string', default: String(randomInt(1e9)) },
    keep: { type: 'string' },
  },
}).values;
const ROUNDS = quick ? 2 : 12;
const LIMIT_MINUTES = 10 + ROUNDS * 3;

const began = Date.now();
const seconds = (ms) => (ms / 1000).toFixed(1);
const folder = mkdtempSync(join(tmpdir(), 'etterprov-faults-'));
let postgres, instances, record;

/** Rejects when the suite must end early. */
const interrupted = new Promise((_, reject) => {
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'uncaughtException']) process.on(event, reject);
  setTimeout(() => reject(new Error(`Not done in ${LIMIT_MINUTES} minutes.`)), LIMIT_MINUTES * 60_000);
});

async function exercise() {
  // The database's own user must be able to reach its folder.
  chmodSync(folder, 0o711);
  postgres = new Postgres(folder);
  await postgres.create();
  const farEnds = new FarEnds(randomFor(seed, 'replies'));
  await farEnds.start();
  const receiver = new Receiver(randomFor(seed, 'webhooks'));
  await receiver.start();
  instances = new Instances(folder, postgres, farEnds, receiver);
  await instances.startAll();
  const witness = new Witness(postgres);
  await witness.install();

  const users = new Users(seed, instances);
  const watcher = new Watcher(users, randomFor(seed, 'live answers'));
  await watcher.setUp();
  const report = (text) => console.log(`${seconds(Date.now() - began).padStart(7)} s  ${text}`);
  const faults = new Faults(randomFor(seed, 'faults'), { postgres, instances, farEnds, witness }, report);
  const inject = async () => {
    for (let round = 0; round < ROUNDS; round++) await faults.round(round);
    users.isLeaving = true;
    receiver.isTroubled = false;
  };
  const work = async () => {
    await Promise.all([users.work(), watcher.work(), inject()]);
    const left = Date.now();
    await until('the outbox to be empty', () => witness.isOutboxEmpty());
    report(`The outbox was empty ${seconds(Date.now() - left)} s after the last user left`);
    await Promise.all(instances.ready.map((instance) => instances.signal(instance, 'SIGTERM')));
    witness.isDone = true;
  };
  await Promise.all([work(), witness.watch()]);

  const { calls, effects } = farEnds;
  const { jobs, acknowledged } = users;
  const surprises = [...users.surprises, ...instances.all.flatMap(({ problem }) => problem ?? [])];
  return {
    ...(await witness.testify()),
    calls,
    effects,
    deliveries: receiver.deliveries,
    jobs,
    sentAnswers: watcher.sent,
    acknowledged,
    surprises,
    faults: faults.log,
  };
}

function summarise() {
  const { faults, jobs, runs, effects, versions, audit, deliveries, watch } = record;
  const counted = (items, kindOf) =>
    `${items.length} (${[...groupBy(items, kindOf)].map(([kind, { length }]) => `${kind}: ${length}`).join(', ')})`;
  const fateOf = ({ kept, inFlight }) => (kept ? 'kept' : inFlight ? 'in flight at a fault' : 'of unknown cost');
  const waits = takeovers(record).toSorted((a, b) => a.ms - b.ms);
  const [median, longest] = [waits[waits.length >> 1], waits.at(-1)].map((wait) => seconds(wait?.ms));
  const net = seconds(Math.max(...waits.map(({ netMs }) => netMs)));
  console.log(`
Faults     ${counted(faults, ({ kind }) => kind)}
Jobs       ${counted(jobs, ({ concurrency }) => (concurrency ? 'at a given pace' : 'at their own pace'))}
Runs       ${counted(runs, ({ state, stop }) => stop ?? state)}
Attempts   ${counted(
    runs.flatMap(({ attempts }) => attempts),
    ([, , outcome]) => outcome,
  )}
Calls      ${counted(accountFor(record), fateOf)}
Effects    ${counted(effects, ({ phase }) => phase)}
Releases   ${versions.length}, and ${audit.length} audit entries
Webhooks   ${deliveries.length}, of ${groupBy(deliveries, ({ id }) => id).size} events
Watch      ${watch.rounds.length} rounds, and ${watch.answers.length} live answers
Takeovers  ${waits.length} (median: ${median} s, longest: ${longest} s, longest without other faults' time: ${net} s)
`);
}

function passes([rule, check]) {
  const problems = [...check(record)];
  console.log(`${problems.length === 0 ? 'ok    ' : 'FAILED'}  ${rule}`);
  for (const problem of problems.slice(0, 10)) console.log(`          ${problem}`);
  return problems.length === 0;
}

let hasPassed = false;
try {
  console.log(`Seed ${seed}`);
  record = await Promise.race([exercise(), interrupted]);
  summarise();
  hasPassed = Object.entries(CHECKS).map(passes).every(Boolean);
} catch (error) {
  console.error(error);
} finally {
  await Promise.all([instances?.close(), postgres?.close()]);
  if (keep) {
    mkdirSync(keep, { recursive: true });
    for (const name of readdirSync(folder))
      if (name.endsWith('.log')) copyFileSync(join(folder, name), join(keep, name));
    if (record) writeFileSync(join(keep, 'record.json'), JSON.stringify(record));
  }
  rmSync(folder, { recursive: true });
}
console.log(`\n${hasPassed ? 'Passed' : 'Failed'} in ${seconds(Date.now() - began)} s, with --seed ${seed}`);
process.exit(hasPassed ? 0 : 1);
