import { CHECKS, hashOf } from './checks.js';

const call = (id, at, process, slot, purpose, usage) => ({ id, at, job: 'job0', process, slot, purpose, usage });
const TOKENS = { input: 100, output: 10 };
const line = (calls, unmetered = 0) => [
  { calls: calls + unmetered, unmetered, tokens: { input: 100 * calls, output: 10 * calls } },
];
const counts = (passed, failed, cancelled) => ({ passed, failed, cancelled, unscored: 0, errored: 0 });

function chain(events) {
  let previous = '0'.repeat(64);
  return events.map(([action, subject], index) => {
    const entry = { tenant: 't', seq: index + 1, action, subject, previous };
    previous = hashOf(entry);
    return { ...entry, hash: previous };
  });
}

/**
 * A run is cancelled and resumed. Its worker is handed the cancelled run's job too, and finds nothing to do there. It
 * dies with call 4 in flight, and another makes that attempt again.
 */
function soundRecord() {
  const audit = chain([
    ['run-started', { run: 'a' }],
    ['run-started', { run: 'b' }],
    ['version-published', { service: 'assistant', version: 1 }],
  ]);
  const books = { tenant: 't', service: 'assistant', input: 200, output: 20 };
  return {
    jobs: [
      {
        name: 'job0',
        tenant: 't',
        service: 'assistant',
        cases: [{}, { isWrong: true }],
        repetitions: 1,
        concurrency: 1,
      },
    ],
    runs: [
      {
        id: 'a',
        job: 'job0',
        state: 'cancelled',
        digest: 'a1',
        endedAt: 0,
        attempts: [
          [0, 1, 'cancelled'],
          [1, 1, 'cancelled'],
        ],
        counts: counts(0, 0, 2),
        usage: { answers: [], judges: [] },
      },
      {
        id: 'b',
        job: 'job0',
        state: 'completed',
        digest: 'b1',
        endedAt: 90_000,
        derivedFrom: 'a',
        attempts: [
          [0, 1, 'passed'],
          [1, 1, 'failed'],
        ],
        counts: counts(1, 1, 0),
        usage: { answers: line(2, 1), judges: line(2) },
      },
    ],
    faults: [{ kind: 'SIGKILL', process: 'one', at: 1000, until: 2000 }],
    terms: [
      { run: 'b', job: 'job0', process: 'one', since: 0, until: 16_000, wasTaken: true },
      { run: 'a', job: 'job0', process: 'one', since: 50, until: 60, wasTaken: false },
      { run: 'b', job: 'job0', process: 'two', since: 16_000, until: 90_000, wasTaken: false },
    ],
    calls: [
      call(1, 100, 'one', 'case0', 'answers'),
      call(2, 200, 'one', 'case0', 'answers', TOKENS),
      call(3, 300, 'one', 'case0', 'judges', TOKENS),
      call(4, 900, 'one', 'case1', 'answers', TOKENS),
      call(5, 17_000, 'two', 'case1', 'answers', TOKENS),
      call(6, 18_000, 'two', 'case1', 'judges', TOKENS),
    ],
    keptCalls: [2, 3, 5, 6],
    effects: ['setup', 'step', 'cleanup'].map((phase) => ({
      job: 'job0',
      case: 'case0',
      attempt: 'x',
      phase,
      step: 0,
    })),
    books: [
      { ...books, purpose: 'answers', calls: 3, amount: 0.0036 },
      { ...books, purpose: 'judges', calls: 2, amount: 0.009 },
    ],
    totals: [{ tenant: 't', amount: 0.0126 }],
    firstDigests: { a: 'a1', b: 'b1' },
    audit,
    seenHeads: [audit[2].hash],
    versions: ['t assistant 1'],
    acknowledged: { runs: ['a', 'b'], versions: ['t assistant 1'] },
    events: ['t run-finished a'],
    deliveries: [1, 2].map(() => ({ id: 'x', event: 't run-finished a', to: 't', isSigned: true })),
    sentAnswers: { a: 'passed', b: 'failed' },
    watch: {
      answers: [
        { id: 'a', outcome: 'passed' },
        { id: 'b', outcome: 'failed' },
      ],
      counted: { passed: 1, failed: 1 },
      alarms: ['live-fell'],
      rounds: [0, 4000].map((dueAt) => ({ dueAt, hasEnded: true, runs: 1 })),
    },
    surprises: [],
  };
}

const BREAKAGES = {
  'every run is in a final state': { 'one is running': ({ runs }) => (runs[1].state = 'running') },
  'every planned attempt is there exactly once': {
    'one is missing': ({ runs }) => Object.assign(runs[1], { attempts: [[0, 1, 'passed']], counts: counts(1, 0, 0) }),
    'one stands in for another': ({ runs }) => (runs[1].attempts[1][0] = 0),
    'one is counted twice': ({ runs }) => runs[1].counts.passed++,
  },
  'no fault became a verdict': { 'a wrong answer passed': ({ runs }) => (runs[1].attempts[1][2] = 'passed') },
  'no finished run has changed': {
    'one differs': ({ runs }) => (runs[0].digest = 'a2'),
    'one is gone': ({ runs }) => runs.shift(),
  },
  'no side effect was replayed': {
    'a step comes twice': ({ effects }) => effects.push(effects[1]),
    'a cleanup comes twice': ({ effects }) => effects.push(effects[2]),
    'a step comes again under a new id': ({ effects }) => effects.push({ ...effects[1], attempt: 'y' }),
  },
  "stored usage matches the provider's count": {
    'a token is missing': ({ runs }) => runs[1].usage.judges[0].tokens.output--,
    'a call is counted twice': ({ runs }) => (runs[1].usage.judges = line(3)),
    'an unusable reply from before the fault is left out': ({ runs }) => (runs[1].usage.answers = line(2)),
    'calls are stored that were never made': ({ runs }) => (runs[1].usage.judges = line(2, 1)),
    'a call is lost without a fault': ({ faults }) => faults.pop(),
    'more is lost than can be in flight': ({ calls }) => calls.push(call(7, 950, 'one', 'case2', 'answers', TOKENS)),
  },
  "the monthly books match the provider's count": {
    'a line is too low': ({ books }) => books[0].input--,
    'a line is missing': ({ books }) => books.pop(),
    'the total is too high': ({ totals }) => (totals[0].amount += 0.0001),
  },
  'every audit chain verifies': {
    'an entry is changed': ({ audit }) => (audit[1].subject.run = 'c'),
    'an entry is removed': ({ audit }) => audit.splice(1, 1),
    'the newest entry is lost': ({ audit }) => audit.pop(),
  },
  'what was acknowledged is stored once, and audited once': {
    'a release is lost': ({ versions }) => versions.pop(),
    'a start made two runs': ({ acknowledged }) => acknowledged.runs.pop(),
    'a start has no entry': ({ audit }) => audit.shift(),
  },
  'every committed event is delivered under one id, and no other is': {
    'one is lost': ({ events }) => events.push('t run-finished b'),
    'one was rolled back': ({ events }) => events.pop(),
    'a retry has a new id': ({ deliveries }) => (deliveries[1].id = 'y'),
    'one is not signed': ({ deliveries }) => (deliveries[0].isSigned = false),
    'one goes to another tenant': ({ deliveries }) => (deliveries[0].to = 'u'),
  },
  'every acknowledged live answer is scored rightly and counted once': {
    'one is lost': ({ watch }) => watch.answers.pop(),
    'one is left unscored': ({ watch }) => (watch.answers[0].outcome = 'unscored'),
    'one is counted twice': ({ watch }) => watch.counted.passed++,
  },
  'each time of the schedule is run once, and only the real fall raises an alarm': {
    'a time has two rounds': ({ watch }) => (watch.rounds[1].dueAt = 0),
    'a round has two runs': ({ watch }) => watch.rounds[0].runs++,
    'an alarm comes twice': ({ watch }) => watch.alarms.push('live-fell'),
  },
  "a dead worker's run is taken over within 30 seconds": {
    'it takes 31': ({ calls }) => calls.slice(4).map((each) => (each.at += 15_000)),
  },
  'a live worker keeps its runs': {
    'a short restart costs it one': ({ faults }) => (faults[0].kind = 'fast restart'),
  },
  'no request got a 500, and no process ended by itself': { 'one did': ({ surprises }) => surprises.push('500') },
  'the faults met work of every kind': { 'no worker died at work': ({ terms }) => terms.shift() },
};

describe.each(Object.keys(CHECKS))('the check that %s', (rule) => {
  test('passes a sound record', () => {
    expect([...CHECKS[rule](soundRecord())]).toEqual([]);
  });

  test.each(Object.entries(BREAKAGES[rule]))('fails when %s', (_, doctor) => {
    const record = soundRecord();
    doctor(record);
    expect([...CHECKS[rule](record)]).not.toEqual([]);
  });
});
