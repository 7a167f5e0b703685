import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/databases.ts';
import { EXHAUSTIVE, firstOrAll } from '../support/exhaustive.ts';
import { API_KEY, Command, Project } from '../support/processes.ts';
import { judgedCases } from '../support/world.ts';
import { exec, install, NODES, tarball } from './installing.ts';

const MOST_MIB = 350;

/** A repository of the files as they are now, committed or not. */
async function gitUrl() {
  const folder = scratchFolder();
  const files = await exec('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(folder, file));
  const git = (...args) => exec(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--message', 'Everything');
  return `git+file://${folder}`;
}

const SOURCES = [
  ['a tarball', tarball],
  ['a git URL', gitUrl],
];

describe.each(firstOrAll(SOURCES))('installed from %s', (_, source) => {
  let folder;
  beforeAll(async () => {
    folder = await install(undefined, await source());
  });

  const projectOn = async (node) =>
    Object.assign(await Project.create({ folder: scratchFolder() }), {
      program: [node, join(folder, 'node_modules/.bin/etterprov')],
    });

  test(`it holds only what is built to run, and takes under ${MOST_MIB} MiB with its dependencies`, async () => {
    const files = (await exec(join(folder, 'node_modules/etterprov'), 'find', '.', '-type', 'f')).trim().split('\n');
    const expected = /^\.\/(package\.json|README\.md|node_modules\/|dist\/(command|libs|i18n|migrations|portal)\/)/;
    expect(files.filter((file) => !expected.test(file) || /^\.\/dist.*\.test[.-]/.test(file))).toEqual([]);
    const size = parseInt(await exec(folder, 'du', '-sm', 'node_modules'));
    process.stderr.write(`Installed size: ${size} MiB\n`);
    expect(size).toBeLessThan(MOST_MIB);
  });

  test.each(firstOrAll(NODES))('run passes a test set, and serve shows the run and the portal, on %s', async (node) => {
    const project = await projectOn(node);
    project.write('cases.json', { cases: judgedCases(2) });
    const { code, stdout, stderr } = await project.run('cases.json', '--tenant', 'agency', '--json');
    expect([code, stderr]).toEqual([0, '']);

    const { url, api, command } = await project.serve();
    const run = await (await api('GET', `/eval-runs/${JSON.parse(stdout).id}`)).json();
    expect(run.counts).toMatchObject({ total: 2, passed: 2 });
    const page = await (await fetch(url)).text();
    const script = await fetch(`${url}/${/assets\/[^"]+\.js/.exec(page)[0]}`);
    expect([script.status, await script.text()]).toEqual([200, expect.stringContaining('import')]);
    expect((await command.kill('SIGTERM')).code).toBe(0);
  });

  test.runIf(EXHAUSTIVE && source === tarball)(
    'a client that is generated from its OpenAPI document type-checks, and publishes a version',
    async () => {
      const project = await projectOn(process.execPath);
      const permissions = ['view', 'run', 'manage', 'manage-gates', 'publish'];
      project.configure({ apiKeys: [{ name: 'ci', keyEnv: 'CI_KEY', tenant: 'local', permissions }] });
      project.answer = () => 'Den er tre uker.';
      const { url } = await project.serve();

      const cwd = await install('client');
      writeFileSync(join(cwd, 'openapi.json'), await (await fetch(`${url}/api/openapi.json`)).text());
      await exec(cwd, 'npm', 'run', 'build');
      const env = { ETTERPROV_URL: url, ETTERPROV_API_KEY: API_KEY };
      const client = new Command([], { cwd, env, program: [process.execPath, 'dist/main.js'] });
      expect(await client.ended).toEqual({ code: 0, stdout: '1 of 1 passed. Published as version 1.\n', stderr: '' });
    },
  );
});
