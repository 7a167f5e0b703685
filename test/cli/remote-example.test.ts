import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { register } from '../../examples/address-agent/agent.ts';
import { AddressAgentModule } from '../../examples/address-agent/in-process.ts';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { API_KEY, Project } from '../support/processes.ts';
import { eventually, useWorld } from '../support/world.ts';
import { KEY, launch, registered } from '../remote/harness.ts';

const CASES = resolve('examples/address-agent/cases.yaml');
const { cases } = parse(readFileSync(CASES, 'utf8'));

const urls = {};
beforeAll(async () => {
  urls.node = await launch(process.execPath, 'dist/examples/address-agent/server.js');
  urls.python = await launch('python3', 'examples/python/service.py');
});
const world = useWorld(() => ({
  imports: [AddressAgentModule],
  remoteServices: { node: registered(urls.node), python: registered(urls.python) },
}));

async function resultsOf(spec) {
  // One case more, which the agent fails, since it was never asked to change anything.
  const failing = { id: 'fails', input: 'Hello', expected: { tools: { called: [{ name: 'change_address' }] } } };
  const run = await world.run([...cases, failing], { spec, repetitions: 5, concurrency: 20 });
  const attempts = (await world.attempts(run)).map(({ case: id, outcome, steps, scores }) => ({
    id,
    outcome,
    steps,
    scores,
  }));
  return { state: run.state, counts: run.counts, attempts };
}

test.each(firstOrAll(['node', 'python']))(
  'the example agent gets the same results in this process and served by %s',
  async (service) => {
    const inProcess = await resultsOf({ kind: 'address-agent' });
    expect(inProcess).toMatchObject({ state: 'completed', counts: { total: 20, passed: 15, failed: 5 } });
    expect(register.size).toBe(0);
    expect(await resultsOf({ kind: 'remote', service })).toEqual(inProcess);
  },
);

describe('with the example’s etterprov.yaml', () => {
  let project;
  let config;
  beforeAll(async () => {
    project = await Project.create();
    config = parse(readFileSync('examples/address-agent/etterprov.yaml', 'utf8'));
    const { environments } = config.remoteServices['address-agent'];
    environments.default.url = urls.python;
    environments.staging = { url: urls.node, apiKeyEnv: 'STAGING_KEY' };
    project.configure({ ...config, environments: ['default', 'staging'] });
  });

  test('etterprov run needs the key of its environment alone', async () => {
    project.env = { AGENT_KEY: KEY };
    const { code, stdout } = await project.run(CASES, '--json', '--no-judge');
    expect({ code, counts: JSON.parse(stdout).counts }).toMatchObject({ code: 0, counts: { passed: 3 } });

    const staging = await project.run(CASES, '--no-judge', '--environment', 'staging');
    expect(staging.code).toBe(2);
    expect(staging.stderr).toMatch(/remoteServices.*address-agent.*staging.apiKeyEnv: .*STAGING_KEY is not set/);
  });

  slowTest('etterprov run offers no retry of errors that it would not repeat', async () => {
    const remoteServices = { 'address-agent': { ...config.remoteServices['address-agent'], maxReplyBytes: 1 } };
    const other = await Project.create();
    other.configure({ ...config, remoteServices, environments: ['default', 'staging'] });
    other.env = { AGENT_KEY: KEY };
    const { stdout } = await other.run(CASES, '--no-judge');
    expect(stdout).toContain('3 with errors');
    expect(stdout).not.toContain('--resume');
  });

  test('etterprov serve offers the service, and runs it', async () => {
    project.env = { AGENT_KEY: KEY, STAGING_KEY: KEY, PROVIDER_KEY: 'unused', CI_KEY: API_KEY };
    const { api } = await project.serve();
    const { kinds } = await (await api('GET', '/catalogue')).json();
    expect(kinds.find(({ name }) => name === 'remote').schema.properties.service.enum).toEqual(['address-agent']);

    await api('PUT', '/services/agent/draft', { spec: config.services['address-agent'] });
    await api(
      'POST',
      '/test-sets/moves/versions?filename=cases.yaml',
      readFileSync(CASES, 'utf8'),
      'application/octet-stream',
    );
    const { id } = await (
      await api('POST', '/services/agent/eval-runs', { testSet: 'moves', environment: 'staging' })
    ).json();
    const read = async () => (await api('GET', `/eval-runs/${id}`)).json();
    await eventually(async () => (await read()).state === 'completed');
    expect((await read()).counts.passed).toBe(3);
  });
});
