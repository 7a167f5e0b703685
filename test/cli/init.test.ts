import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { scratchFolder } from '../support/databases.ts';
import { firstOrAll } from '../support/exhaustive.ts';
import { Command, Project, PROVIDER_KEY } from '../support/processes.ts';

test.each(
  firstOrAll([
    ['en', 'Wrote etterprov.yaml and cases.yaml.'],
    ['nb', 'Skrev etterprov.yaml og cases.yaml.'],
  ]),
)('in %s, the files that init writes pass with the variables that it names', async (language, written) => {
  const project = await Project.create();
  const cwd = (project.folder = scratchFolder());
  const { code, stdout } = await new Command(['init', '--lang', language], { cwd }).ended;
  expect(code).toBe(0);
  expect(stdout).toContain(written);

  const config = parse(readFileSync(join(cwd, 'etterprov.yaml'), 'utf8'));
  for (const connection of Object.values(config.connections))
    connection.baseUrl = project.provider.connection(connection.api).baseUrl;
  project.write('etterprov.yaml', config);
  project.env = Object.fromEntries(stdout.match(/\w+_KEY/g).map((name) => [name, PROVIDER_KEY]));
  project.answer = ({ instructions }) => instructions;

  const run = await project.run(/etterprov run (\S+)/.exec(stdout)[1], '--json');
  expect([run.code, JSON.parse(run.stdout).counts.passed]).toEqual([0, 3]);
  const { url } = await project.serve();
  const session = await fetch(`${url}/api/session`, { headers: { authorization: `Bearer ${PROVIDER_KEY}` } });
  expect(await session.json()).toMatchObject({ tenant: 'local', language });
});

test.each(['etterprov.yaml', 'cases.yaml'])('init writes nothing where there is a file called %s', async (name) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, name), 'mine');
  const { code, stderr } = await new Command(['init'], { cwd }).ended;
  expect([code, stderr]).toEqual([2, expect.stringContaining(name)]);
  expect(readdirSync(cwd)).toEqual([name]);
  expect(readFileSync(join(cwd, name), 'utf8')).toBe('mine');
});
