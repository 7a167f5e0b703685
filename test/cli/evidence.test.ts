import { signCore } from '#formats';
import { newKey, publishTwice, strangersKey } from '../evidence/support.ts';
import { Command, Project } from '../support/processes.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

/** With no address and no key. */
const verify = (...args) => new Command(['evidence', 'verify', ...args], { cwd: cli.folder }).ended;

test('an auditor fetches the keys and a file, and verifies it with no server', async () => {
  await publishTwice(world);
  const keys = await cli.json('evidence', 'keys');
  cli.write('keys.json', keys.stdout);
  await cli.run('evidence', 'get', '--service', 'assistant', '--out', 'a.json', '--include-content');

  const verified = await verify('a.json', '--keys', 'keys.json', '--report', 'a.html', '--lang', 'nb');
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Bekreftet\.[^]*versjon 2[^]*15 av 15/) });
  expect(verified.stdout).toMatch(/\nDommer .*: Ikke kalibrert\./);
  expect(cli.read('a.html')).toContain('Testrapport for assistant, versjon 2');
  expect(await verify('a.json')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(new RegExp(`^Intact, but the signer is not confirmed[^]*${keys.value.items[0].id}`)),
    stderr: expect.stringContaining('--key'),
  });

  cli.write('changed.json', cli.read('a.json').replace('"min": 0.6', '"min": 0.9'));
  expect(await verify('changed.json', '--keys', 'keys.json')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Not valid[^]*core\.gate\.rules\[0\]\.min: /),
  });
  cli.write('twice.json', cli.read('a.json').replace('"min": 0.6', '"min": 0.9, "min": 0.6'));
  expect(await verify('twice.json', '--keys', 'keys.json')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Not valid[^]*"min" is given twice/),
  });
  cli.write(
    'forged.json',
    JSON.stringify({ ...signCore(JSON.parse(cli.read('a.json')).core, strangersKey()), texts: [] }),
  );
  const forged = await verify('forged.json', '--key', keys.value.items[0].id, '--json');
  expect([forged.code, JSON.parse(forged.stdout).status]).toEqual([1, 'unexpected-key']);
});

test('a fetched file holds no text unless that is asked for, and half a file is an error', async () => {
  await publishTwice(world);
  await cli.run('evidence', 'get', '--service', 'assistant', '--at', '1', '--out', 'a.json');
  expect(JSON.parse(cli.read('a.json'))).toMatchObject({ core: { release: { version: 1 } }, texts: [] });
  cli.write('half.json', cli.read('a.json').slice(0, 900));
  expect(await verify('half.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('half.json is not JSON'),
  });
});

test('a withdrawal and a report verify with no server, and withdrawn evidence no longer passes', async () => {
  await publishTwice(world);
  const version = ['--service', 'assistant', '--at', '2'];
  expect((await cli.run('withdraw', ...version, '--reason', 'Feil frist')).stdout).toContain(
    'Version 1 is the one in use',
  );
  await Promise.all([
    cli.run('evidence', 'withdrawal', ...version, '--out', 'w.json'),
    cli.run('evidence', 'get', ...version, '--out', 'a.json'),
    cli.run('evidence', 'period', '--service', 'assistant', '--out', 'p.json'),
  ]);
  expect(await Promise.all([verify('w.json'), verify('a.json'), verify('p.json')])).toMatchObject([
    { code: 0, stdout: expect.stringMatching(/^Intact[^]*Version 2 of assistant is withdrawn[^]*Feil frist/) },
    { code: 1, stdout: expect.stringMatching(/^Withdrawn[^]*Feil frist/) },
    { code: 0, stdout: expect.stringContaining('Versions in use: 1, 2 (withdrawn).') },
  ]);
});

test('the server signs with the key that its configuration names, and does not start without it', async () => {
  const project = await Project.create();
  project.configure({ signingKeyEnv: 'SIGNING_KEY' });
  expect(await project.start('serve', '--port', '0').ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('SIGNING_KEY'),
  });
  project.env.SIGNING_KEY = newKey();
  const { api } = await project.serve();
  expect((await (await api('GET', '/signing-keys')).json()).items[0]).toMatchObject({ current: true, origin: 'host' });
});
