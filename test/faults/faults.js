import { setTimeout } from 'node:timers/promises';
import { until } from './support.js';

const PAST_THE_LEASE_MS = 16_000;
const PROVIDER_KINDS = ['429', '5xx', 'garbage', 'stall'];
const TARGETS = ['answers', 'judges', 'remote'];

/** Injects faults in an order that the seed decides. A round has five of processes and database, and four of replies. */
export class Faults {
  log = [];

  constructor(random, { postgres, instances, farEnds, witness }, report) {
    Object.assign(this, { random, postgres, instances, farEnds, witness, report });
  }

  /** All choices are drawn first, so that they do not depend on timing. */
  async round(number) {
    const { random } = this;
    const draw = (kind) => ({
      kind,
      waitMs: random.between(200, 2000),
      downMs: random.between(0, 3000),
      // The instance that only answers requests is hit now and then, but never in the first round.
      roles: number > 0 && random.chance(0.15) ? ['api'] : random.shuffled(['worker', 'all']),
    });
    const [first, second, third] = random.shuffled(['SIGTERM', 'fast', 'immediate']).map(draw);
    const [one, other] = random.shuffled(['SIGKILL', 'SIGSTOP']).map(draw);
    const bursts = random.shuffled(PROVIDER_KINDS).map((kind, index) => ({
      kind,
      target: TARGETS[(number + index) % TARGETS.length],
      count: random.between(1, 12),
      waitMs: random.between(0, 12_000),
    }));

    const strike = async () => {
      await this.inject(first);
      await this.inject(one, () => this.inject(second));
      await this.inject(other);
      await this.inject(third);
    };
    const spoil = async () => {
      for (const burst of bursts) await this.spoil(burst);
    };
    await Promise.all([strike(), spoil()]);
  }

  /** `meanwhile` comes while the runs of a dead or frozen instance wait for another. */
  async inject({ kind, waitMs, downMs, roles }, meanwhile) {
    await setTimeout(waitMs);
    if (!kind.startsWith('SIG')) return this.restartDatabase(kind, downMs);

    const { instances } = this;
    const victim = await this.victimAmong(roles, kind);
    const fault = this.note({ kind, process: victim.name });
    const ended = instances.signal(victim, kind);
    if (kind !== 'SIGSTOP') await ended.then(() => instances.start(victim.role));
    fault.until = Date.now();
    if (kind === 'SIGTERM') return;

    await meanwhile?.();
    await this.untilResumed(victim);
    if (kind === 'SIGKILL') return;
    await setTimeout(Math.max(0, fault.at + PAST_THE_LEASE_MS - Date.now()));
    fault.until = Date.now();
    void instances.signal(victim, 'SIGCONT');
  }

  /** One that is at work, where any is. A stop may come while the other worker is frozen with all the runs. */
  victimAmong(roles, kind) {
    return until('an instance at work', async () => {
      const holders = await this.holders();
      const candidates = roles.flatMap((role) => this.instances.ready.filter((each) => each.role === role));
      const idle = kind === 'SIGTERM' || roles.includes('api') ? (candidates[0] ?? this.instances.ready[0]) : undefined;
      return candidates.find(({ name }) => holders.includes(name)) ?? idle;
    });
  }

  /** The next death waits for this, since it would add its own time to the takeover that is being measured. */
  async untilResumed({ name }) {
    await until(`the runs of ${name} to be taken over`, async () => {
      const terms = await this.witness.terms();
      const lost = terms.filter((term) => term.process === name && (term.until === null || term.wasTaken));
      return lost.every(({ run, since }) => {
        const last = terms.findLast((term) => term.run === run);
        const hasCalled = ({ job, process, at }) => job === last.job && process === last.process && at > last.since;
        return last.since > since && (last.hasEnded || this.farEnds.calls.some(hasCalled));
      });
    });
  }

  async holders() {
    return (await this.witness.terms()).filter((term) => term.until === null).map(({ process }) => process);
  }

  async restartDatabase(mode, downMs) {
    const fault = this.note({ kind: `${mode} restart` });
    await this.postgres.stop(mode);
    await setTimeout(downMs);
    await this.postgres.start();
    fault.until = Date.now();
  }

  /** It counts as one fault, and only once a request has met it. */
  async spoil({ kind, target, count, waitMs }) {
    await setTimeout(waitMs);
    const burst = this.farEnds.spoil(kind, target, count);
    await until(`a request for ${target}`, () => burst.hits > 0);
    this.note({ kind, target });
  }

  note(fault) {
    this.log.push(Object.assign(fault, { at: Date.now() }));
    this.report(`${fault.kind} ${fault.process ?? fault.target ?? ''}`);
    return fault;
  }
}
