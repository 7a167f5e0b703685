import { createHash } from 'node:crypto';
import { WATCHED } from './instances.js';
import { groupBy } from './support.js';
import { takeovers, wasCutOff } from './takeovers.js';
import { booksMatch, usageMatches } from './usage.js';

const FINAL = ['completed', 'failed', 'interrupted', 'cancelled'];
const OUTCOMES = ['passed', 'failed', 'unscored', 'errored', 'cancelled'];
const TAKEOVER_MS = 30_000;

/** Each takes the record of all that happened, and yields what is wrong with it. */
export const CHECKS = {
  *'every run is in a final state'({ runs }) {
    for (const { id, state } of runs) if (!FINAL.includes(state)) yield `${id} is ${state}`;
  },

  *'every planned attempt is there exactly once'({ runs, jobs }) {
    for (const { id, job, attempts, counts } of runs) {
      const { cases, repetitions } = jobs.find(({ name }) => name === job);
      const planned = cases.flatMap((_, position) =>
        Array.from({ length: repetitions }, (_each, index) => `${position}/${index + 1}`),
      );
      const stored = attempts.map(([position, repetition]) => `${position}/${repetition}`);
      if (stored.length !== planned.length || !planned.every((slot) => stored.includes(slot)))
        yield `${id} has the attempts ${stored.join(' ')}`;
      for (const outcome of OUTCOMES)
        if (counts[outcome] !== attempts.filter((attempt) => attempt[2] === outcome).length)
          yield `${id} miscounts ${outcome}`;
    }
  },

  *'no fault became a verdict'({ runs, jobs }) {
    for (const { id, job, attempts } of runs) {
      const { cases } = jobs.find(({ name }) => name === job);
      for (const [position, , outcome] of attempts)
        if (outcome === (cases[position]?.isWrong ? 'passed' : 'failed')) yield `${id}: case ${position} ${outcome}`;
    }
  },

  *'no finished run has changed'({ runs, firstDigests }) {
    for (const [id, digest] of Object.entries(firstDigests))
      if (runs.find((run) => run.id === id)?.digest !== digest) yield `${id} has changed`;
  },

  *'no side effect was replayed'({ effects, jobs }) {
    const begun = new Set();
    // A cleanup also follows a setup that was turned away, and then has nothing to undo.
    const acts = effects.filter(({ phase, attempt }) =>
      phase === 'cleanup' ? begun.has(attempt) : begun.add(attempt),
    );
    for (const [act, { length }] of groupBy(acts, ({ attempt, phase, step }) => `${attempt} ${phase} ${step}`))
      if (length > 1) yield `${act} was done ${length} times`;
    // This count does not rest on the attempt's id, which the code under test makes.
    for (const [act, same] of groupBy(acts, (each) => `${each.job} ${each.case} ${each.phase} ${each.step}`))
      if (same.length > jobs.find(({ name }) => name === same[0].job).repetitions)
        yield `${act} was done ${same.length} times`;
  },

  "stored usage matches the provider's count": usageMatches,
  "the monthly books match the provider's count": booksMatch,

  *'every audit chain verifies'({ audit, seenHeads }) {
    for (const [tenant, entries] of groupBy(audit, (entry) => entry.tenant)) {
      let previous = '0'.repeat(64);
      for (const [index, { hash, ...entry }] of entries.entries()) {
        if (entry.seq !== index + 1 || entry.previous !== previous || hash !== hashOf(entry))
          yield `${tenant}'s entry ${entry.seq} is broken`;
        previous = hash;
      }
    }
    const hashes = new Set(audit.map(({ hash }) => hash));
    for (const head of seenHeads) if (!hashes.has(head)) yield `the entry ${head} is gone`;
  },

  *'what was acknowledged is stored once, and audited once'({ acknowledged, runs, versions, audit }) {
    const logged = (action, nameOf) =>
      audit.filter((entry) => entry.action === action && entry.tenant !== WATCHED).map(nameOf);
    const lists = [
      ['runs', acknowledged.runs, runs.map(({ id }) => id), logged('run-started', ({ subject }) => subject.run)],
      [
        'versions',
        [...new Set(acknowledged.versions)],
        versions,
        logged('version-published', ({ tenant, subject }) => `${tenant} ${subject.service} ${subject.version}`),
      ],
    ];
    for (const [name, ...three] of lists)
      if (new Set(three.map((list) => list.toSorted().join())).size > 1)
        yield `the ${name} that were acknowledged, stored and audited differ: ${three.map(({ length }) => length).join(', ')}`;
  },

  *'every committed event is delivered under one id, and no other is'({ events, deliveries }) {
    const delivered = groupBy(deliveries, ({ event }) => event);
    for (const event of events) if (!delivered.has(event)) yield `${event} never came`;
    for (const [event, same] of delivered) {
      if (!events.includes(event)) yield `${event} did not happen`;
      if (same.some(({ id }) => id !== same[0].id)) yield `${event} came under several ids`;
      if (same.some(({ to, isSigned }) => !isSigned || !event.startsWith(`${to} `)))
        yield `${event} came unsigned, or to another tenant`;
    }
  },

  *'every acknowledged live answer is scored rightly and counted once'({ sentAnswers, watch: { answers, counted } }) {
    const stored = groupBy(answers, ({ id }) => id);
    for (const [id, outcome] of Object.entries(sentAnswers))
      if (
        stored
          .get(id)
          ?.map((each) => each.outcome)
          .join() !== outcome
      )
        yield `${id} is not stored once as ${outcome}`;
    for (const outcome of ['passed', 'failed'])
      if (counted[outcome] !== Object.values(sentAnswers).filter((each) => each === outcome).length)
        yield `${counted[outcome]} answers are counted as ${outcome}`;
  },

  *'each time of the schedule is run once, and only the real fall raises an alarm'({ watch: { rounds, alarms } }) {
    for (const [index, { dueAt, hasEnded, runs }] of rounds.entries())
      if (!hasEnded || runs !== 1 || dueAt === rounds[index - 1]?.dueAt)
        yield `the round at ${dueAt} has ${runs} runs, or is there twice`;
    if (alarms.join() !== 'live-fell') yield `the alarms are: ${alarms.join(', ')}`;
  },

  *"a dead worker's run is taken over within 30 seconds"(record) {
    for (const { run, netMs } of takeovers(record)) if (!(netMs <= TAKEOVER_MS)) yield `${run} waited ${netMs} ms`;
  },

  *'a live worker keeps its runs'({ terms, faults, calls, runs }) {
    // A reader also holds the lease for a moment, to end a stopped run, and has no work to lose.
    const endOf = ({ run }) => runs.find(({ id }) => id === run).endedAt ?? Infinity;
    const hasWorked = (term) =>
      calls.some(
        ({ job, process, at }) =>
          job === term.job && process === term.process && at > term.since && at < Math.min(term.until, endOf(term)),
      );
    for (const term of terms)
      if (term.wasTaken && !wasCutOff(term, faults) && hasWorked(term)) yield `${term.process} lost ${term.run}`;
  },

  *'no request got a 500, and no process ended by itself'({ surprises }) {
    yield* surprises;
  },

  *'the faults met work of every kind'(record) {
    const met = {
      takeover: takeovers(record).length > 0,
      'cancelled run': record.runs.some(({ state }) => state === 'cancelled'),
      'derived run': record.runs.some(({ derivedFrom }) => derivedFrom),
      'side effect': record.effects.length > 0,
      'finished run': Object.keys(record.firstDigests).length > 0,
      'scheduled run': record.watch.rounds.length > 0,
      release: record.versions.length > 0,
    };
    for (const [kind, wasMet] of Object.entries(met)) if (!wasMet) yield `there was no ${kind}`;
  },
};

/** SHA-256 of the RFC 8785 form, for values without numeric keys. */
export function hashOf(entry) {
  const sorted = (_, value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return createHash('sha256').update(JSON.stringify(entry, sorted)).digest('hex');
}
