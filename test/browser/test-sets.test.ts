import { readFile } from 'node:fs/promises';
import { TestSets } from '#platform';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, times } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;

const MARKUP = '<img src=x onerror=alert(1)> <b>fet</b>';
const CASES = [
  {
    id: 'frist',
    input: 'Hvor lang er klagefristen?',
    language: 'nb',
    tags: ['klage', 'frist'],
    expected: { criteria: ['Nevner fristen', 'Sier hvor klagen skal sendes'], contains: 'tre uker' },
  },
  {
    id: 'garasje',
    input: 'Må eg søkje om å byggje garasje?',
    language: 'nn',
    tags: ['bygg'],
    expected: { reference: 'Ikkje under 50 kvadratmeter.' },
  },
  { id: 'markup', input: MARKUP, tags: [MARKUP], type: 'must_reject' },
  { id: 'hemmelig', input: 'Hva koster en dispensasjon?', split: 'holdout', expected: { contains: 'gebyr' } },
];
const [DEADLINE, GARAGE, , SECRET] = CASES;

async function open(path, options) {
  const { page, text } = await portal.open(path, options);
  const say = (code, params) => text(`portalTestSets.${code}`, params);
  const link = (name) => page.getByRole('link', { name, exact: true });
  const field = (code) => page.getByLabel(say(code), { exact: true });
  const expectQuestions = async (cases) => {
    const questions = page.locator('.sets-cases tbody th');
    await expectVisible(questions.nth(cases.length - 1));
    await expectGone(questions.nth(cases.length));
    for (const { input } of cases) await expectVisible(link(input));
  };
  return { page, text, say, link, field, expectQuestions };
}

test.each(TRIED_LANGUAGES)('a set is found and filtered in %s, through reload, Back and Forward', async (language) => {
  const { page, say, link, field, expectQuestions } = await open('/test-sets', { language });
  await expectVisible(page.getByText(say('list.none')));
  await expectAccessible(page, 'list-empty');
  await world.saveCases(CASES);
  await world.saveCases(checkedCases(1200), 'byggesak-spørsmål');
  await page.reload();
  await expectVisible(link('basics'));
  await expectAccessible(page, 'list');

  await link('basics').click();
  await expectQuestions(CASES);
  await expectAccessible(page, 'cases');
  await field('filter.language').selectOption('nn');
  await expectQuestions([GARAGE]);
  await page.reload();
  await expectQuestions([GARAGE]);
  await field('filter.tag').selectOption('klage');
  await expectVisible(page.getByText(say('cases.no-match')));
  await expectAccessible(page, 'cases-none');
  await page.goBack();
  await expectQuestions([GARAGE]);
  await page.goForward();
  await link(say('cases.clear')).click();
  await field('filter.search').pressSequentially('TRE UKER');
  await expectQuestions([DEADLINE]);
  await field('filter.search').clear();
  await field('filter.split').selectOption('holdout');
  await expectQuestions([SECRET]);
});

slowTest("the drawer opens on another page, keeps its state apart, and leaves the page's own", async () => {
  await world.saveCases(CASES);
  const { page, say, link, field, expectQuestions } = await open('/services?tag=other&testSet=basics', {
    language: 'nb',
  });
  await expectQuestions(CASES);
  await expectAccessible(page, 'drawer');
  await field('filter.tag').selectOption('klage');
  await link(DEADLINE.input).click();
  const details = page.getByRole('dialog', { name: say('case.title') });
  await expectVisible(details.getByText('Nevner fristen'));
  await page.keyboard.press('Escape');
  await expectFocused(link(DEADLINE.input));
  await page.waitForURL(/set\.tag=klage$/);
  await page.goBack();
  await page.reload();
  await expectVisible(details.getByText('Nevner fristen'));
  await expectAccessible(page, 'case');
  await details.getByRole('button', { name: 'Lukk' }).click();
  await expectGone(details);
  await page.getByRole('button', { name: 'Lukk' }).click();
  await page.waitForURL(portal.url('/services?tag=other'));

  await page.goBack();
  await link(say('full-page')).click();
  await page.waitForURL(portal.url('/test-sets/basics?tag=klage'));
  await expectQuestions([DEADLINE]);
});

test('markup in a case shows as text', async () => {
  await world.saveCases([DEADLINE]);
  await world.saveCases(CASES);
  const { page, say, link } = await open('/test-sets/basics');
  await link(MARKUP).click();
  await expectVisible(page.getByRole('dialog').getByText(MARKUP).first());
  expect(await page.locator('main :is(img, b)').count()).toBe(0);
  await page.goBack();
  await link(say('tab.changes')).click();
  await expectVisible(page.getByRole('heading', { name: MARKUP }));
  expect(await page.locator('main :is(img, b)').count()).toBe(0);
});

test.each(TRIED_LANGUAGES)('any version, its changes and the runs can be read in %s', async (language) => {
  await world.saveCases([DEADLINE, GARAGE]);
  const { page, text, say, link, field, expectQuestions } = await open('/test-sets/basics?tab=runs', { language });
  await expectVisible(page.getByText(say('runs.none')));
  await expectAccessible(page, 'runs-none');
  await link(say('tab.changes')).click();
  await expectVisible(page.getByText(say('changes.first')));
  await expectAccessible(page, 'changes-first');

  const longer = { ...DEADLINE, expected: { ...DEADLINE.expected, contains: 'seks uker' } };
  await world.saveCases([longer, GARAGE]);
  const run = await world.run([longer, SECRET]);
  await page.reload();
  await expectVisible(page.getByText(say('changes.counts', { added: 1, changed: 0, removed: 1 })));
  await field('changes.from').selectOption('1');
  await expectVisible(page.getByText(say('changes.counts', { added: 1, changed: 1, removed: 1 })));
  expect(await page.locator('del, ins').allTextContents()).toEqual(['tre ', 'seks ']);
  await expectAccessible(page, 'changes');

  await link(say('tab.runs')).click();
  await expectVisible(page.getByText(text('portal.passed-of', { passed: 0, total: 2 })));
  await expectVisible(page.locator(`a[href$="/runs/${run.id}"]`));
  await expectAccessible(page, 'runs');

  await link(say('tab.cases')).click();
  await field('version').selectOption('1');
  await expectQuestions([DEADLINE, GARAGE]);
  await expectVisible(page.getByText(say('older')));
  await expectAccessible(page, 'older');
  await link(GARAGE.input).click();
  await expectVisible(
    page.getByRole('button', { name: say('editor.edit'), disabled: true, description: say('editor.older') }),
  );
});

test('a reader is told of the holdout, is sent none of it, and is told why nothing can be changed', async () => {
  await world.saveCases(CASES);
  const { page, text, say, field, expectQuestions } = await open('/test-sets/basics', { permissions: ['view'] });
  const replies = [];
  page.on('response', (reply) => reply.url().includes('/test-sets/') && replies.push(reply.text()));
  await expectQuestions(CASES.slice(0, 3));
  await page.getByText(say('holdout.hidden', { count: 1 })).click();
  await expectVisible(page.getByText(say('holdout.why')));
  await expectGone(field('filter.split'));
  const description = text('portal.needs-permission', { permission: text('portal.permission.manage') });
  for (const action of ['editor.add', 'upload.version', 'holdout.title'])
    await expectVisible(page.getByRole('button', { name: say(action), disabled: true, description }));
  await expectAccessible(page, 'reader');

  await page.goto(portal.url(`/test-sets/basics?case=${SECRET.id}&do=edit`));
  await expectVisible(page.getByText(say('case.missing', { version: 1 })));
  await expectAccessible(page);
  const sent = (await Promise.all(replies)).join();
  expect(sent).toContain('"items"');
  expect(sent).not.toContain(SECRET.input);
});

slowTest('a set that does not exist says so', async () => {
  const { page, text } = await open('/test-sets/nothing');
  await expectVisible(page.getByText(text('errors.test-set-not-found', { testSet: 'nothing' })));
  await expectAccessible(page, 'missing');
});

slowTest('a long set is read a page at a time, and searched whole', async () => {
  await world.saveCases(times(500, (n) => ({ input: `Spørsmål ${n}.`, expected: 'ja' })));
  const { page, text, field, expectQuestions } = await open('/test-sets/basics');
  await page.getByRole('button', { name: text('portal.list.more') }).click();
  await expectVisible(page.getByText(text('portal.list.shown', { count: 100 })));
  await field('filter.search').fill('mål 499');
  await expectQuestions([{ input: 'Spørsmål 499.' }]);
});

test.each(TRIED_LANGUAGES)('a share is set aside as holdout in %s', async (language) => {
  await world.saveCases(checkedCases(40));
  const { page, say, link } = await open('/test-sets/basics', { language, permissions: ['view', 'manage'] });
  await page.getByText(say('holdout.none')).click();
  await link(say('holdout.title')).click();
  await page.getByLabel(say('holdout.about', { share: 0.5, about: 20 })).check();
  await expectVisible(page.getByText(say('holdout.lost-to-you')));
  await expectAccessible(page, 'holdout');
  await page.getByRole('button', { name: say('holdout.save') }).click();
  await expectVisible(page.getByText(say('saved', { version: 2 })));
  const { holdoutCases: count } = (await portal.http('get', '/test-sets/basics/versions/2')).body;
  expect(count).toBeGreaterThan(12);
  await expectVisible(page.getByText(say('holdout.hidden', { count })));
});

test('the version that is shown is the one that is downloaded, without what is hidden', async () => {
  await world.saveCases([GARAGE, SECRET]);
  await world.saveCases([DEADLINE, SECRET]);
  // A download leaves out the header that `open` lists permissions in.
  portal.access = (access) => ({ ...access, permissions: ['view'] });
  const { page, text } = await open('/test-sets/basics?version=1');
  await page.getByRole('button', { name: text('portalRuns.download.label') }).click();
  await expectVisible(page.locator('a[download]').nth(3));
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: text('portalRuns.download.format.jsonl') }).click();
  const lines = (await readFile(await (await download).path(), 'utf8')).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).id)).toEqual([GARAGE.id]);
});

slowTest("a branch's run and cases say so, and its version is offered only while it is shown", async () => {
  await world.run(checkedCases(2));
  await world.host.get(TestSets).save(world.caller, 'basics', checkedCases(3), { branch: 'ny-frist' });
  const { id } = await world.rerun({ branch: 'ny-frist' });
  await world.saveCases(checkedCases(4));
  const { page } = await portal.open(`/runs/${id}`, { language: 'en' });
  await expectVisible(page.getByText('From the branch ny-frist'));
  await expectAccessible(page, 'branch-run');
  await page.goto(portal.url('/test-sets/basics?version=2'));
  await expectVisible(page.getByText('These cases are from the branch ny-frist'));
  await expectAccessible(page, 'branch-cases');
  await page.locator('.sets-notice').getByRole('link').click();
  await expectGone(page.getByRole('option', { name: /^2\b/ }));
});
