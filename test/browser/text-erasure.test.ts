import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { holdAnswers } from './support/runs.ts';

const portal = usePortal();
const { world } = portal;

const NAME = 'Åse Tveitdal';
const naming = (id, input, more) => ({ id, input, expected: { contains: 'svar' }, ...more });
const NAMED = naming('klage', `Har <b>${NAME}</b> klaget på vedtaket?`);

const found = async () => (await portal.http('post', '/text-searches').send({ text: NAME })).body;

/** The name stands in one case, and in the answer to another. */
function runWithName(cases = [], settings) {
  world.answer = ({ input }) => (input === 'q0' ? `Spør ${NAME} på servicetorget.` : 'Et svar.');
  return world.run([NAMED, ...checkedCases(2), ...cases], settings);
}

async function open(options, path = '/retention') {
  const { page, text } = await portal.open(path, options);
  const field = page.getByLabel(text('portalAudit.search.text'), { exact: true });
  const button = (code) => page.getByRole('button', { name: text(`portalAudit.${code}`), exact: true });
  const expectSaid = (code, params) => expectVisible(page.getByText(text(code, params)));
  const search = async (wanted = NAME) => {
    await field.fill(wanted);
    await button('search.submit').click();
  };
  const confirm = async (reason) => {
    await page.getByLabel(text('audit.column.reason')).fill(reason);
    await button('erase.title').click();
  };
  return { page, text, field, button, expectSaid, search, confirm };
}

test("a colleague's erasure takes the text off a run that is open", async () => {
  const { id } = await runWithName();
  const { page } = await open({}, `/runs/${id}`);
  await expectVisible(page.getByText(NAME));
  await portal.http('post', '/text-erasures').send({ text: NAME, reason: 'Sak 27/1' }).expect(200);
  await expectGone(page.getByText(NAME));
});

test.each(TRIED_LANGUAGES)('a name is found and erased in %s, and reaches no address or storage', async (language) => {
  await runWithName([], { spec: { ...SPEC, instructions: `Vis til ${NAME}.` } });
  const { page, field, button, expectSaid, search, confirm } = await open({ language });
  const addresses = [];
  page.on('request', (request) => addresses.push(request.url()));
  await search();
  await expectVisible(page.getByRole('cell', { name: NAMED.input }));
  await expectVisible(page.getByRole('cell', { name: 'servicetorget' }));
  await expectSaid('audit.search.kept.spec', { name: 'assistant' });
  await expectAccessible(page, 'text-found');

  await button('search.erase').click();
  await expectAccessible(page, 'text-question');
  const stored = await page.evaluate('JSON.stringify([localStorage, sessionStorage, history.state, location.href])');
  await confirm('Sak 27/1');
  await expectSaid('audit.search.erased', { cases: 1, answers: 1 });
  await expectSaid('audit.search.kept.spec', { name: 'assistant' });
  await expectFocused(field);
  await expectAccessible(page, 'text-erased');
  expect(await found()).toMatchObject({ cases: { total: 0 }, answers: { total: 0 } });
  expect([stored, ...addresses, await field.inputValue(), await page.innerText('body')].join()).not.toContain(
    'Tveitdal',
  );
});

slowTest('a link opens the version or answer that holds the name, and leaves the search standing', async () => {
  await runWithName();
  await world.saveCases(checkedCases(2));
  const { page, button, search } = await open();
  await search();
  for (const [name, words] of [
    ['basics, version 1', NAMED.input],
    ['assistant', 'servicetorget'],
  ]) {
    const opened = page.waitForEvent('popup');
    await page.getByRole('link', { name }).click();
    await expectVisible((await opened).getByRole('dialog').getByText(words).first());
  }
  await expectVisible(button('search.erase'));
});

test('nothing can be erased but what the field says and the search found', async () => {
  await runWithName();
  const { field, button, expectSaid, search } = await open();
  await search();
  await expectVisible(button('search.erase'));
  await field.fill('Ola Nordmann');
  await expectGone(button('search.erase'));
  await search('Ola Nordmann');
  await expectSaid('portalAudit.search.none');
  await expectGone(button('search.erase'));
  await search('Å');
  await expectSaid('audit.text-too-short');
});

slowTest('an erasure that is refused shows its cause, and can be tried again', async () => {
  const letThrough = holdAnswers(world);
  const run = await world.start([NAMED]);
  const { page, button, expectSaid, search, confirm } = await open({ language: 'nb' });
  await search();
  await button('search.erase').click();
  await confirm(`Krav fra ${NAME}`);
  await expectSaid('audit.reason-quotes-text');
  await expectAccessible(page, 'text-bad-reason');
  await confirm('Sak 27/1');
  await expectSaid('errors.run-under-way', { run: run.id });
  expect(await page.getByRole('alert').getByRole('link').getAttribute('href')).toContain(run.id);
  await expectAccessible(page, 'text-under-way');
  letThrough(1);
  await world.wait(run);
  await confirm('Sak 27/1');
  await expectSaid('audit.search.erased', { cases: 1, answers: 1 });
});

test('someone who may only manage finds the search, and is told that locked cases are left out', async () => {
  await runWithName([naming('skjult', `Hvor bor ${NAME}?`, { split: 'holdout' })]);
  const { page, text, expectSaid, search } = await open({ permissions: ['view', 'manage'] }, '/services');
  await page.getByRole('link', { name: text('portal.nav.retention') }).click();
  await search();
  await expectSaid('portalAudit.search.leaves-out', { permission: text('portal.permission.view-holdout') });
  await expectSaid('audit.search.cases', { count: 1 });
});

slowTest('someone who may not manage is told which permission the search needs', async () => {
  const { page, text } = await open({ permissions: ['view', 'audit'] });
  const description = text('portal.needs-permission', { permission: text('portal.permission.manage') });
  await expectVisible(
    page.getByRole('button', { name: text('portalAudit.search.submit'), disabled: true, description }),
  );
});

test('a single erased answer says so, beside its question and the answers that remain', async () => {
  const run = await runWithName();
  await portal.http('post', '/text-erasures').send({ text: NAME, reason: 'Sak 27/1' });
  const { page, expectSaid } = await open({ language: 'nb' }, `/runs/${run.id}?case=c0`);
  await expectSaid('portalAudit.erase.answer-texts');
  await expectVisible(page.getByRole('dialog').getByText('q0', { exact: true }));
  await expectAccessible(page, 'erased-answer');
  await page.keyboard.press('Escape');
  await expectVisible(page.getByText('Et svar.'));
});
