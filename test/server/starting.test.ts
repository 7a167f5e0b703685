import { once } from 'node:events';
import { createServer } from 'node:net';
import { newDataFolder } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { Command, Project } from '../support/processes.ts';
import { checkedCases, eventually, SPEC } from '../support/world.ts';

let holder, heldPort;

beforeAll(async () => {
  holder = createServer((socket) => socket.destroy());
  await once(holder.listen(0, '127.0.0.1'), 'listening');
  heldPort = holder.address().port;
});

afterAll(() => holder.close());

const refusedWith = (line) => ({ code: 2, stdout: '', stderr: expect.stringMatching(new RegExp(`^${line}.*\\n$`)) });

test('with no configuration it starts, says how to add a key, and stops cleanly on SIGINT', async () => {
  const command = new Command(['serve', '--port', '0', '--data', newDataFolder()]);
  expect((await fetch(`${await command.address()}/api/tenants/local/services`)).status).toBe(401);
  expect(await command.kill('SIGINT')).toMatchObject({ code: 0, stderr: expect.stringContaining('apiKeys:') });
});

test('without keys it never listens beyond loopback', async () => {
  const { ended } = new Command(['serve', '--port', '0', '--host', '0.0.0.0']);
  expect(await ended).toEqual(refusedWith('Without API keys'));
});

slowTest('a port in use gives one line and 2', async () => {
  const project = await Project.create();
  expect(await project.start('serve', '--port', `${heldPort}`).ended).toEqual(
    refusedWith(`Port ${heldPort} is in use`),
  );
});

test('a database that cannot be reached gives one line and 2, without the password', async () => {
  const env = { ETTERPROV_DATABASE_URL: `postgres://me:secret@127.0.0.1:${heldPort}/evals` };
  const ended = await new Command(['serve', '--port', '0'], { env }).ended;
  expect(ended).toEqual(refusedWith('The database cannot be opened: '));
  expect(ended.stderr).not.toContain('secret');
});

test('a second process is refused the data folder, and a crash leaves no lock', async () => {
  const project = await Project.create({ folder: newDataFolder() });
  project.write('cases.json', checkedCases(1));
  const { command } = await project.serve();
  expect(await project.run('cases.json')).toEqual(refusedWith('Another process is using the data folder'));
  await command.kill('SIGKILL');
  expect(await project.run('cases.json')).toMatchObject({ code: 0 });
});

test('SIGTERM hands a run over to the next start, and nothing is paid twice', async () => {
  const project = await Project.create();
  project.answer = ({ input }) => ({ text: input, delayMs: 50 });
  const first = await project.serve();
  await first.api('PUT', '/services/assistant/draft', { spec: SPEC });
  await first.api('POST', '/test-sets/a/versions?filename=a.json', checkedCases(200), 'application/octet-stream');
  const { id } = await (await first.api('POST', '/services/assistant/eval-runs', { testSet: 'a' })).json();
  await first.command.until(() => project.calls > 8);
  expect(await first.command.kill('SIGTERM')).toMatchObject({ code: 0 });
  expect(project.calls).toBeLessThan(200);

  const { api } = await project.serve();
  await eventually(async () => (await (await api('GET', `/eval-runs/${id}`)).json()).state === 'completed');
  expect(project.calls).toBe(200);
});
