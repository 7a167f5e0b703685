import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { keyIdOf } from '#formats';
import { freePort } from '../faults/support.js';
import { attentiveJudge } from '../runs/attentive-judge.ts';
import { firstOrAll } from '../support/exhaustive.ts';
import { API_KEY, Project } from '../support/processes.ts';
import { checkedCases, SERVICE_MODEL } from '../support/world.ts';

const FORMAT_1 = JSON.parse(readFileSync('test/format-1/facts.json', 'utf8'));
const PAGE = readFileSync('docs/pipelines.md', 'utf8');
const blockUnder = (heading, language) =>
  new RegExp(`## ${heading}\n[^]*?\`\`\`${language}\n([^]*?)\`\`\``).exec(PAGE)[1];

test('the recipes in the docs give each merge and each pull request its own verdict, and wait for a confirming run', async () => {
  const project = await Project.create();
  const permissions = ['view', 'run', 'manage', 'manage-gates', 'publish'];
  project.configure({ apiKeys: [{ name: 'ci', keyEnv: 'CI_KEY', tenant: 'agency', permissions }] });
  // The good one fails a case too, so its run exits with 1 and only the gate lets it through.
  project.answer = ({ instructions, input }) => (instructions.startsWith('bad') || input === 'q0' ? 'wrong' : input);
  project.judge = attentiveJudge;
  const { url, api } = await project.serve();

  const command = `#!/bin/sh\nexec '${process.execPath}' '${resolve('dist/command/main.js')}' "$@"\n`;
  writeFileSync(join(project.folder, 'etterprov'), command, { mode: 0o755 });
  const env = { PATH: `${project.folder}:/usr/bin:/bin`, ETTERPROV_URL: url, ETTERPROV_API_KEY: API_KEY };
  const inCheckout = (name, script, { cases = 80, variables = {}, files = {} } = {}) => {
    const cwd = join(project.folder, name);
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'assistant.yaml'), `{ model: ${SERVICE_MODEL}, instructions: ${name} }`);
    writeFileSync(
      join(cwd, 'basics.csv'),
      `input,contains,tags\n${checkedCases(cases)
        .map(({ input }, n) => `${input},q,${n % 2 ? 'odd' : '@even'}\n`)
        .join('')}`,
    );
    writeFileSync(join(cwd, 'gate.yaml'), blockUnder('A pull request with no server', 'yaml'));
    for (const [file, text] of Object.entries(files)) writeFileSync(join(cwd, file), text);
    return new Promise((done) =>
      execFile(
        '/bin/sh',
        ['-c', script],
        { cwd, env: { ...env, BUILD_ID: name, ...variables } },
        (error, stdout, stderr) =>
          done({
            code: error?.code ?? 0,
            stdout,
            stderr,
            report: (file) => readFileSync(join(cwd, 'reports', file), 'utf8'),
          }),
      ),
    );
  };

  expect((await inCheckout('first', `set -e\n${blockUnder('Setting up a server', 'sh')}`)).code).toBe(0);
  const [good, bad] = await Promise.all(['good', 'bad'].map((name) => inCheckout(name, blockUnder('A release', 'sh'))));
  // Where the bad one ends first, the good one gets a confirming run, and a line with their sum comes before this.
  expect(good).toMatchObject({ code: 0, stdout: expect.stringMatching(/^79 of 80 passed[^]*published as version 1/m) });
  // Where the good one is published first, the bad one fails against it too.
  expect(bad).toMatchObject({ code: 1, stdout: expect.stringMatching(/^Fail: "Passed" on basics must be at least/m) });
  expect(good.report('gate.xml')).toContain('failures="0"');
  expect(bad.report('gate.md')).toContain('| Fail |');

  const read = async (path) => (await api('GET', `/services/assistant/${path}`)).json();
  expect((await read('versions')).items).toHaveLength(1);
  expect((await read('versions/1')).spec.instructions).toBe('good');

  // A spec that follows one that did not pass is confirmed by a second run, with no change to the script.
  expect((await inCheckout('bad-again', blockUnder('A release', 'sh'))).code).toBe(1);
  expect(await inCheckout('mended', blockUnder('A release', 'sh'))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^158 of 160 passed[^]*to confirm the run[^]*version 2[^]*2 drafts have been tried/),
  });

  const onBranch = { cases: 120, variables: { ETTERPROV_BRANCH: 'feature/more' } };
  const { decidedAt: _decidedAt, ...before } = await read('gate/decision');
  const pull = await inCheckout('bad-pull', blockUnder('A pull request against a server', 'sh'), onBranch);
  expect(pull).toMatchObject({ code: 1, stdout: expect.stringContaining('For the branch feature/more') });
  expect(pull.report('gate.md')).toMatch(
    /^## The gate of assistant: Fail\n[^]*basics: 79 of the 80 [^]*\| Fail \|[^]*0 of 120 passed[^]*\| @\u2060even \| 0\.0%/,
  );
  expect(await read('gate/decision')).toMatchObject(before);
  expect(await inCheckout('slip', 'etterprov gate push gate.yaml --service assistant', onBranch)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('changes the main line'),
  });

  // This service is not up for the first two requests, and has lost the answer to one more question.
  const port = await freePort();
  const service = `let requests = 0;
  require('node:http').createServer(async (request, response) => {
    if (++requests <= 2) return response.writeHead(503).end();
    const { question } = await require('node:stream/consumers').json(request).catch(() => ({}));
    if (question && process.env.DIES) process.exit();
    response.end(JSON.stringify({ text: ['q0', 'q7'].includes(question) ? 'wrong' : question }));
  }).listen(${port}, '127.0.0.1')`;
  const mapping = { request: { question: { $from: '/input' } }, response: { text: '/text' } };
  const environments = { default: { url: `http://127.0.0.1:${port}` } };
  const remote = { revision: '1', models: [], mapping, environments, retry: { times: 0 } };
  const config = { remoteServices: { own: remote }, services: { assistant: { kind: 'remote', service: 'own' } } };
  const files = { 'etterprov.yaml': JSON.stringify(config), 'service.js': service };
  symlinkSync(process.execPath, join(project.folder, 'node'));
  const script = [blockUnder('The baseline', 'sh'), blockUnder('A pull request with no server', 'sh')].join(
    'unset ETTERPROV_URL\n',
  );
  const alone = await inCheckout('alone', script, { files });
  expect(alone).toMatchObject({ code: 0, stderr: expect.stringContaining('Waiting for the service') });
  expect(alone.report('gate.md')).toMatch(
    /^## The gate of assistant: Pass\n[^]*basics: 1 of the 80 [^]*published version 2/,
  );

  const [evidence, keys] = ['evidence', 'keys'].map((name) =>
    readFileSync(join(project.folder, `alone/${name}.json`), 'utf8'),
  );
  const dead = await inCheckout('dead', blockUnder('A pull request with no server', 'sh'), {
    files: { ...files, 'evidence.json': `\ufeff${evidence}`.replaceAll('\n', '\r\n'), 'keys.json': keys },
    variables: { DIES: 'yes' },
  });
  expect(dead).toMatchObject({ code: 2, stdout: expect.not.stringContaining('--resume') });
  expect(dead.report('gate.md')).toMatch(/^## 0 of 80 passed.*\n\nThe gate is not passed, since the run did not/);

  const format1 = `--baseline ${resolve('test/format-1/evidence.json')} --key ${keyIdOf(FORMAT_1.key.publicKey)}`;
  const refusals = [
    ['', 'nothing to compare with'],
    ['--baseline ../alone/evidence.json', 'needs the key that you trust'],
    [`--baseline ../alone/evidence.json --key ${'0'.repeat(64)}`, 'cannot be the baseline'],
    ['--first-version --ready-timeout 1', 'did not come up in 1 s (ECONNREFUSED)'],
  ];
  const tried = [...firstOrAll(refusals), [format1, 'scored by version 1 of the scoring rules']];
  for (const [index, [options, reason]] of tried.entries())
    expect(
      await inCheckout(`refused-${index}`, `etterprov run basics.csv --gate gate.yaml ${options}`, { files }),
    ).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(reason),
    });
}, 120_000);
