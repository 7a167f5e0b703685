import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import supertest from 'supertest';
import { Database } from '#database';
import { Gates, Publishing, Runs, Services, TestSets } from '#platform';
import { FakeProvider, judgeReply, TestHost } from '#testing';
import { newDatabase } from './databases.ts';

export const SERVICE_MODEL = 'gpt-6-luna';
export const JUDGE_MODEL = 'claude-sonnet-5-6';
export const SPEC = { model: SERVICE_MODEL, instructions: 'Svar kort.' };

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The default service echoes its input, so these pass. */
export const checkedCases = (count) =>
  times(count, (n) => ({ id: `c${n}`, input: `q${n}`, expected: { contains: 'q' } }));
export const judgedCases = (count) =>
  checkedCases(count).map((each) => ({ ...each, expected: { ...each.expected, criteria: 'Er riktig' } }));

/** Passes every answer but the unrelated one of a gate's controls. */
export const fairJudge = (request) =>
  judgeReply(
    request,
    (_, { output }) => (output.includes('pannekaker') ? 'fail' : 'pass'),
    ({ output }) => (output.includes('pannekaker') ? 1 : 5),
  );

export async function eventually(isTrue) {
  const began = Date.now();
  for (const deadline = began + 40_000; !(await isTrue()); await setTimeout(Date.now() - began < 500 ? 10 : 50)) {
    if (Date.now() > deadline) throw new Error(`Never became true: ${String(isTrue)}`);
  }
}

export function modelSettings(provider) {
  return {
    connections: { first: provider.connection('openai-chat'), second: provider.connection('anthropic') },
    models: {
      [SERVICE_MODEL]: { connection: 'first', price: { currency: 'NOK', input: 10, output: 80 } },
      [JUDGE_MODEL]: { connection: 'second', price: { currency: 'NOK', input: 30, output: 150 } },
      'gpt-6-sol': { connection: 'first' },
      'mistral-large': { connection: 'first' },
      'my-deployment': { connection: 'first' },
    },
    judges: [JUDGE_MODEL],
  };
}

/** A host and a fake provider for a file's tests. Each test has a tenant of its own, and may replace the scripts. */
export class World {
  provider;
  host;
  options;
  tenant;
  /** The service's reply to a request. */
  answer;
  /** The judge's reply to a request. */
  judge;
  /** What `start` and `rerun` use unless they are told otherwise. */
  runSettings = {};

  get caller() {
    return { ...this.host.caller, tenant: this.tenant };
  }

  get runs() {
    return this.host.get(Runs);
  }

  get serviceRequests() {
    return this.provider.requests.filter((request) => !judgeReply(request));
  }

  get judgeRequests() {
    return this.provider.requests.filter((request) => judgeReply(request));
  }

  /** `permissions` is a list, and all by default. */
  http(method, path, { permissions, tenant = this.tenant } = {}) {
    const request = supertest(this.host.app.getHttpServer())[method](`/api/tenants/${tenant}${path}`);
    return permissions ? request.set('x-permissions', permissions.join(',')) : request;
  }

  sql(text, values) {
    return this.host.get(Database).inTenant(this.tenant, (transaction) => transaction.rows(text, values));
  }

  /** Keeps the locks that a statement takes for as long as `meanwhile` lasts. It needs a server. */
  holding(statement, meanwhile) {
    return this.host.get(Database).inTenant(this.tenant, (transaction) => transaction.rows(statement).then(meanwhile));
  }

  untilBlocked(count) {
    const blocked = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0`;
    return eventually(async () => (await this.sql(blocked)).length === count);
  }

  /** Until every run, matrix, task and round of the tenant has ended. */
  untilIdle() {
    const unended = ['runs', 'matrices', 'proposal_tasks']
      .map((table) => `SELECT FROM ${table} WHERE ended_at IS NULL`)
      .concat('SELECT FROM watch_rounds WHERE ended_at IS NULL AND due_at <= now()')
      .join(' UNION ALL ');
    return eventually(async () => (await this.sql(unended)).length === 0);
  }

  saveDraft(spec = SPEC, service = 'assistant') {
    return this.host.get(Services).saveDraft(this.caller, service, { spec });
  }

  saveCases(cases, testSet = 'basics') {
    return this.host.get(TestSets).save(this.caller, testSet, cases);
  }

  async start(cases, { spec = SPEC, ...settings } = {}) {
    await this.saveDraft(spec);
    await this.saveCases(cases);
    return this.runs.start(this.caller, 'assistant', { testSet: 'basics', ...this.runSettings, ...settings });
  }

  wait({ id }) {
    return this.runs.wait(this.caller, id);
  }

  async run(cases, settings) {
    return this.wait(await this.start(cases, settings));
  }

  /** Runs what is already saved. */
  async rerun(settings) {
    return this.wait(
      await this.runs.start(this.caller, 'assistant', { testSet: 'basics', ...this.runSettings, ...settings }),
    );
  }

  async derive({ id }, mode, settings) {
    return this.wait(await this.runs.derive(this.caller, id, { mode, ...settings }));
  }

  saveGate(rules, settings) {
    return this.host.get(Gates).save(this.caller, 'assistant', { rules, ...settings });
  }

  decide(specHash) {
    return this.host.get(Gates).decide(this.caller, 'assistant', { specHash });
  }

  publish(request) {
    return this.host.get(Publishing).publish(this.caller, 'assistant', request);
  }

  async attempts({ id }, query) {
    return (await this.runs.attempts(this.caller, id, { limit: 1000, ...query })).items;
  }

  /** A clean shutdown, then a start on the same database. */
  async restart(changes = {}) {
    await this.host.close();
    this.host = await TestHost.start({ ...this.options, ...changes });
  }
}

export function useWorld(optionsFor = (settings) => settings) {
  const world = new World();
  beforeAll(async () => {
    world.provider = await FakeProvider.start((request) => (judgeReply(request) ? world.judge : world.answer)(request));
    world.options = { database: await newDatabase(), ...optionsFor(modelSettings(world.provider)) };
    world.host = await TestHost.start(world.options);
  });
  beforeEach(() => {
    Object.assign(world, {
      tenant: `t-${randomUUID()}`,
      answer: ({ input }) => input,
      judge: fairJudge,
    });
    world.provider.requests.length = 0;
  });
  afterAll(async () => {
    await world.provider.close();
    await world.host.close();
  });
  return world;
}
