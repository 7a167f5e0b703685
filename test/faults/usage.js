import { PRICES } from './far-ends.js';
import { groupBy, sum } from './support.js';
import { wasCutOff } from './takeovers.js';

const PURPOSES = ['answers', 'judges'];

/**
 * The provider's calls, each with its fate. It is `kept` if its reply is in the stored texts. It was `inFlight` if its
 * worker was cut off, and had saved nothing later of that attempt's answer or verdicts. A remote service reports its
 * calls in its replies, so a stop that closes the connection cuts those off too.
 */
export function accountFor({ calls, keptCalls, terms, faults, runs, jobs }) {
  const kept = new Set(keptCalls);
  const stopped = new Set(runs.filter(({ stop }) => stop).map(({ id }) => id));
  const remote = new Set(jobs.filter(({ service }) => service === 'agent').map(({ name }) => name));
  const endings = new Map(runs.map(({ id, endedAt }) => [id, endedAt ?? Infinity]));
  // The queue can hand out an ended run's job to the process that is at work on the next. That term makes no calls.
  const working = terms.filter(({ run, since }) => since < endings.get(run));
  const termsByHolder = groupBy(working, ({ job, process }) => `${job} ${process}`);
  const stages = groupBy(calls, ({ job, slot, purpose, process }) => `${job} ${slot} ${purpose} ${process}`);
  return [...stages.values()].flatMap((stage) => {
    const { job, process, purpose } = stage[0];
    const termOf = ({ at }) => termsByHolder.get(`${job} ${process}`)?.findLast(({ since }) => since <= at + 1);
    return stage.map((call) => {
      const term = termOf(call);
      const isSettled = stage.some((later) => later.id >= call.id && kept.has(later.id) && termOf(later) === term);
      const isCut =
        term && (wasCutOff(term, faults) || (purpose === 'answers' && remote.has(job) && stopped.has(term.run)));
      return { ...call, term, kept: kept.has(call.id), inFlight: Boolean(isCut) && !isSettled };
    });
  });
}

const tokensOf = (calls) => ({
  input: sum(calls, ({ usage }) => usage.input),
  output: sum(calls, ({ usage }) => usage.output),
});

const costOf = (calls) =>
  sum(
    calls,
    ({ purpose, usage }) => (usage.input * PRICES[purpose].input + usage.output * PRICES[purpose].output) / 1e6,
  );

function storedIn(runs, purpose) {
  const lines = runs.flatMap(({ usage }) => usage[purpose]);
  return {
    calls: sum(lines, ({ calls }) => calls),
    unmetered: sum(lines, ({ unmetered = 0 }) => unmetered),
    input: sum(lines, ({ tokens }) => tokens?.input ?? 0),
    output: sum(lines, ({ tokens }) => tokens?.output ?? 0),
  };
}

function* differences(subject, stored, expected) {
  for (const [name, value] of Object.entries(expected))
    if (!(Math.abs(stored[name] - value) < 1e-6))
      yield `${subject}: ${name} is ${stored[name]}, and should be ${value}`;
}

/** Tokens match exactly. Every other call is stored as one of unknown cost, unless it was in flight. */
export function* usageMatches(record) {
  const callsByJob = groupBy(accountFor(record), ({ job }) => job);
  for (const job of record.jobs) {
    const runs = record.runs.filter((run) => run.job === job.name);
    // A run that finds its own pace may have all of so few attempts under way.
    const atOnce = job.concurrency ?? job.cases.length * job.repetitions;
    const all = callsByJob.get(job.name) ?? [];
    for (const purpose of PURPOSES) {
      const calls = all.filter((call) => call.purpose === purpose);
      const kept = calls.filter((call) => call.kept);
      const stored = storedIn(runs, purpose);
      const subject = `${job.name}, ${purpose}`;
      yield* differences(
        subject,
        { ...stored, metered: stored.calls - stored.unmetered },
        { ...tokensOf(kept), metered: kept.length },
      );

      const least = calls.filter(({ inFlight }) => !inFlight).length;
      // A stop can abort a request that has yet to reach the provider, and that one is stored too.
      const most = calls.length + atOnce * runs.filter(({ stop }) => stop === 'cancelled').length;
      if (stored.calls < least || stored.calls > most)
        yield `${subject}: ${stored.calls} calls are stored, of ${calls.length}, with ${calls.length - least} in flight`;
    }

    const lost = all.filter(({ inFlight, usage }) => inFlight && usage);
    for (const [{ process }, calls] of groupBy(lost, ({ term }) => term)) {
      const { size } = new Set(calls.map(({ slot }) => slot));
      if (size > atOnce) yield `${job.name}: ${process} lost ${size} attempts, with ${atOnce} at once`;
    }
  }
}

export function* booksMatch(record) {
  const jobs = new Map(record.jobs.map((job) => [job.name, job]));
  const kept = accountFor(record).filter((call) => call.kept);
  for (const [tenant, ofTenant] of groupBy(record.jobs, (job) => job.tenant)) {
    const paid = kept.filter(({ job }) => jobs.get(job).tenant === tenant);
    const total = record.totals.find((each) => each.tenant === tenant) ?? { amount: 0 };
    const lines = record.runs
      .filter(({ job }) => jobs.get(job).tenant === tenant)
      .flatMap(({ usage }) => PURPOSES.flatMap((purpose) => usage[purpose]));
    // The total is what caps read, so it also holds the estimates for calls that were cut off.
    const estimated = sum(lines, ({ cutOff }) => cutOff?.amounts[0].amount ?? 0);
    yield* differences(`${tenant}'s total`, total, { amount: costOf(paid) + estimated });
    for (const service of new Set(ofTenant.map((job) => job.service))) {
      const runs = record.runs.filter(
        ({ job }) => jobs.get(job).tenant === tenant && jobs.get(job).service === service,
      );
      for (const purpose of PURPOSES) {
        const calls = paid.filter((call) => call.purpose === purpose && jobs.get(call.job).service === service);
        const line = record.books.find(
          (each) => each.tenant === tenant && each.service === service && each.purpose === purpose,
        );
        yield* differences(`${tenant}, ${service}, ${purpose}`, line ?? { calls: 0, input: 0, output: 0, amount: 0 }, {
          ...tokensOf(calls),
          amount: costOf(calls),
          calls: storedIn(runs, purpose).calls,
        });
      }
    }
  }
}
