import { sum } from './support.js';

/** An outage that is much shorter than the lease must cost no worker its runs. */
const LONG_OUTAGE_MS = 10_000;

const isOutage = ({ kind }) => kind.endsWith('restart');
const overlap = (from, to, { at, until }) => Math.max(0, Math.min(to, until) - Math.max(from, at));

/** The kill or freeze that ended a term. A claim that was already sent may be made just after it. */
function deathIn({ process, since, until }, faults) {
  return faults.find(
    (fault) =>
      ['SIGKILL', 'SIGSTOP'].includes(fault.kind) &&
      fault.process === process &&
      fault.at < until &&
      fault.until > since,
  );
}

/** Whether a term lost its lease to a fault, so that the calls then in flight may be missing. */
export function wasCutOff(term, faults) {
  const outages = sum(faults.filter(isOutage), (fault) => overlap(term.until - 15_000, term.until, fault));
  return term.wasTaken && (deathIn(term, faults) !== undefined || outages > LONG_OUTAGE_MS);
}

/**
 * From each death until a later holder calls a model for the run, or the run has ended. `netMs` leaves out the time in
 * which nobody could act: the database was down, or the other worker was being replaced too.
 */
export function takeovers({ terms, faults, calls, runs }) {
  return terms.flatMap((term) => {
    const death = term.wasTaken && deathIn(term, faults);
    const { endedAt } = runs.find(({ id }) => id === term.run);
    if (!death || (endedAt !== null && endedAt < death.at)) return [];
    const next = terms.filter(({ run, since }) => run === term.run && since >= term.until);
    const call = calls.find(
      ({ job, process, at }) => job === term.job && next.some((later) => later.process === process && later.since < at),
    );
    const resumedAt = Math.min(call?.at ?? Infinity, endedAt ?? Infinity);
    const pauses = faults.filter(
      (fault) => isOutage(fault) || (fault.kind === 'SIGTERM' && !fault.process.startsWith('api')),
    );
    const ms = resumedAt - death.at;
    return [{ run: term.run, ms, netMs: ms - sum(pauses, (fault) => overlap(death.at, resumedAt, fault)) }];
  });
}
