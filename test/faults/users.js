import { setTimeout } from 'node:timers/promises';
import { SERVICE_MODEL } from './far-ends.js';
import { keyOf, TENANTS, WATCHED } from './instances.js';
import { randomFor, until } from './support.js';

const MAX_JOBS_EACH = 200;
const MAX_DERIVED_RUNS = 4;
const REQUEST_MS = 15_000;

const SERVICES = {
  assistant: { repetitions: 1, spec: (job) => ({ model: SERVICE_MODEL, instructions: `Svar kort. (${job})` }) },
  agent: { repetitions: 2, spec: () => ({ kind: 'remote', service: 'agent' }) },
};

/** Each tenant's work on each service, through the API alone. A job is a run, those derived from it, and a release. */
export class Users {
  jobs = [];
  /** What the API has said is done. */
  acknowledged = { runs: [], versions: [] };
  /** Replies that a client should never get. */
  surprises = [];
  isLeaving = false;

  constructor(seed, instances) {
    Object.assign(this, { seed, instances, balancer: randomFor(seed, 'balancer') });
  }

  /** Goes on until `isLeaving` is set, and finishes the jobs that are begun. */
  work() {
    const desks = TENANTS.filter((tenant) => tenant !== WATCHED).flatMap((tenant) =>
      Object.keys(SERVICES).map((service) => ({ tenant, service })),
    );
    return Promise.all(
      desks.map(async ({ tenant, service }, desk) => {
        const random = randomFor(this.seed, `${tenant} ${service}`);
        for (let turn = 0; turn < MAX_JOBS_EACH && !this.isLeaving; turn++) {
          const job = { name: `job${desk * MAX_JOBS_EACH + turn}`, tenant, service };
          Object.assign(job, {
            cases: casesFor(job, random.between(10, 30), random),
            repetitions: SERVICES[service].repetitions,
            concurrency: (desk + turn) % 4 === 1 ? undefined : random.between(2, 4),
            cancelAfterMs: (desk + turn) % 3 === 0 ? random.between(0, 2000) : undefined,
          });
          this.jobs.push(job);
          await this.carryOut(job);
        }
      }),
    );
  }

  async carryOut({ name, tenant, service, cases, repetitions, concurrency, cancelAfterMs }) {
    const api = (...request) => this.request(tenant, ...request);
    const finish = async ({ id }, cancelAfter) => {
      this.acknowledged.runs.push(id);
      if (cancelAfter !== undefined) await setTimeout(cancelAfter).then(() => api('POST', `/eval-runs/${id}/cancel`));
      const look = () => setTimeout(400).then(() => api('GET', `/eval-runs/${id}`));
      return until(
        `run ${id} to end`,
        () => look().then((run) => !['queued', 'running'].includes(run.state) && run),
        300,
      );
    };
    const base = `/services/${service}`;
    const { specHash } = await api('PUT', `${base}/draft`, { spec: SERVICES[service].spec(name) });
    await api(
      'POST',
      `/test-sets/${name}/versions?filename=cases.json`,
      cases.map(({ written }) => written),
    );
    await api('PUT', `${base}/gate`, { rules: [{ testSet: name, kind: 'threshold', metric: 'pass', min: 0.5 }] });

    const start = { testSet: name, specHash, repetitions, concurrency, idempotencyKey: name };
    let run = await finish(await api('POST', `${base}/eval-runs`, start), cancelAfterMs);
    for (let round = 0; round < MAX_DERIVED_RUNS; round++) {
      const isWorthRetrying = round === 0 && run.counts.errored > 0;
      if (run.state === 'completed' && !isWorthRetrying) break;
      const body = {
        mode: isWorthRetrying ? 'retry-errors' : 'resume',
        concurrency,
        idempotencyKey: `${name}-${round}`,
      };
      const derived = await api('POST', `/eval-runs/${run.id}/derived-runs`, body, 'nothing-to-derive');
      if (!derived) break;
      run = await finish(derived);
    }

    const { version } =
      (await api('POST', `${base}/versions`, { specHash }, 'gate-not-passed')) ??
      (await api('POST', `${base}/versions`, { specHash, override: { reason: 'A drill.' } }));
    this.acknowledged.versions.push(`${tenant} ${service} ${version}`);
  }

  /** Tries any instance until one answers, as a pipeline behind a load balancer would. Gives nothing for `refusal`. */
  async request(tenant, method, path, body, refusal) {
    const reply = await until(`an answer to ${method} ${path}`, async () => {
      const instance = this.balancer.pick(this.instances.ready.filter(({ role }) => role !== 'worker'));
      const reply = instance && (await send(`${instance.url}/api/tenants/${tenant}${path}`, tenant, method, body));
      if (!reply || reply.body.code === 'database-unavailable') return undefined;
      if (reply.status < 500) return reply;
      this.surprises.push(`${instance.name} gave ${reply.status} to ${method} ${path}`);
      return undefined;
    });
    if (reply.status < 300) return reply.body;
    if (reply.body.code === refusal) return undefined;
    throw new Error(`${method} ${path} was refused: ${JSON.stringify(reply.body)}`);
  }
}

function send(url, tenant, method, body) {
  const type = url.includes('?filename=') ? 'application/octet-stream' : 'application/json';
  const headers = { authorization: `Bearer ${keyOf(tenant)}`, 'content-type': type };
  return fetch(url, { method, headers, body: body && JSON.stringify(body), signal: AbortSignal.timeout(REQUEST_MS) })
    .then(async (response) => ({ status: response.status, body: await response.json() }))
    .catch(() => undefined);
}

/**
 * Conversations of up to three judged steps. The judge fails every step that says `is-wrong`. The text check stops the
 * gate's controls, so every call to the judge belongs to an attempt.
 */
function casesFor({ name, service }, count, random) {
  return Array.from({ length: count }, (_, index) => {
    const id = `case${index}`;
    const isWrong = random.chance(0.15);
    const steps = Array.from({ length: random.between(1, 3) }, (_step, step) => ({
      input: `${name} ${id} step${step} ${isWrong ? 'is-wrong' : 'is-right'}`,
      expected: { contains: 'answer', criteria: 'Er riktig' },
    }));
    return { isWrong, written: { id, steps, ...(service === 'agent' && { setup: { for: `${name} ${id}` } }) } };
  });
}
