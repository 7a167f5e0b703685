import { slowTest } from '../support/exhaustive.ts';
import { hostModule } from '../support/host-module.ts';
import { checkedCases, SERVICE_MODEL } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const script = { description: { models: [SERVICE_MODEL] } };
const portal = usePortal((settings) => ({ ...settings, imports: [hostModule(script)] }));
const { world } = portal;

const MOVE = {
  id: 'flytting',
  steps: [
    { input: 'Jeg har flyttet til Storgata 1.', expected: { tools: { called: 'finn_person', notCalled: 'flytt' } } },
    { reply: 'Ja', expected: { tools: [{ name: 'flytt', arguments: { til: 'Storgata 1' } }] } },
    { input: 'Hvor bor jeg?', newSession: true, expected: { contains: 'Storgata 1', excludes: 'Lia 4' } },
  ],
};
const LOOKUP = { name: 'finn_person', arguments: { navn: '<b>Kari</b>' }, result: { adresse: 'Lia 4' }, ms: 12 };

function runAgent({ asks }) {
  script.invoke = (_, task) => {
    task.reportCall({ model: SERVICE_MODEL, servedModel: SERVICE_MODEL, ms: 40, usage: { input: 120, output: 30 } });
    return [
      {
        text: asks ? 'Vil du endre adressen?' : 'Adressen er endret.',
        pause: asks ? { kind: 'choice', options: ['Ja', 'Nei'] } : undefined,
        tools: [LOOKUP],
        sources: ['folkeregisterloven-6'],
      },
      { text: 'Ferdig.', tools: [{ name: 'flytt', arguments: { til: 'Storgata 1' }, error: 'Registeret er stengt' }] },
      { text: 'Du bor i Lia 4.', tools: [] },
    ][task.step - 1];
  };
  return world.run([MOVE], { spec: { kind: 'own', note: String(asks) } });
}

async function open(path, options) {
  const { page, text } = await portal.open(path, {
    language: 'nb',
    viewport: { width: 1280, height: 1500 },
    ...options,
  });
  return {
    page,
    text,
    caseDrawer: page.getByRole('dialog', { name: text('portalRuns.case.title', { id: MOVE.id }) }),
    trace: page.getByRole('dialog', { name: text('portalTraces.title') }),
    links: page.getByRole('link', { name: text('portalTraces.open') }),
  };
}

test('the trace opens on top of the case, and each way of closing it returns to its link', async () => {
  const { page, text, caseDrawer, trace, links } = await open(
    `/runs/${(await runAgent({ asks: true })).id}?case=flytting`,
  );
  await expectVisible(caseDrawer.getByText('Ett valg, med alternativene Ja | Nei'));
  await expectAccessible(page, 'conversation');
  await links.press('Enter');
  await expectVisible(trace.getByText('<b>Kari</b>'));
  await expectVisible(trace.getByText('Registeret er stengt'));
  await expectAccessible(page, 'trace');

  for (const close of [
    () => page.keyboard.press('Escape'),
    () => page.goBack(),
    () => trace.getByRole('button', { name: text('portal.close') }).click(),
    () => page.reload().then(() => trace.getByRole('button', { name: text('portalTraces.back') }).click()),
  ]) {
    await close();
    await expectGone(trace);
    await expectFocused(links);
    await links.press('Enter');
    await expectVisible(trace);
  }
});

test('a comparison shows where one conversation ended, with a trace for each side and no cost without view-usage', async () => {
  const baseline = await runAgent({ asks: true });
  const { id } = await runAgent({ asks: false });
  const address = `/runs/${id}/comparison?baseline=${baseline.id}&case=flytting`;
  const { page, text, caseDrawer, trace, links } = await open(address, { permissions: ['view'] });
  await expectVisible(caseDrawer.getByText(text('scores.reasons.pause.absent')));
  expect(await caseDrawer.getByText(text('scores.reasons.not-sent')).count()).toBe(2);
  await expectAccessible(page, 'conversation-compared');
  await links.last().click();
  await expectVisible(trace.getByText('folkeregisterloven-6'));
  expect(await trace.getByRole('heading', { level: 3 }).allTextContents()).toEqual(['Steg 1']);
  expect(await trace.getByText(text('portalRuns.cost.title')).count()).toBe(0);
  await page.keyboard.press('Escape');
  await expectFocused(links.last());
});

slowTest(
  'a conversation with a pause and tool checks is written in the editor, which refuses one that proves nothing',
  async () => {
    await world.saveCases(checkedCases(1));
    const { page, text } = await open('/test-sets/basics');
    const say = (code, params) => text(`portalTestSets.${code}`, params);
    const press = (code) => page.locator('a, button, summary').getByText(say(code), { exact: true }).last().click();
    const field = (label) => page.getByRole('dialog').getByLabel(label, { exact: true }).last();
    const item = (code) => field(say('editor.item', { label: text(code), number: 1 }));

    await press('editor.add');
    await field(say('case.input')).fill('Jeg har flyttet.');
    await press('editor.agent');
    await field(say('expected.pause')).selectOption('choice');
    await item('portalTestSets.editor.options').fill('Ja');
    await item('scores.tools.notCalled').fill('flytt');
    await press('editor.more');
    await field(say('case.setup')).fill('{"person": 7}');
    await press('editor.add-step');
    await field(say('editor.turn.label')).selectOption('choice');
    await field(say('case.reply')).fill('Ja');
    await press('save-version');
    await expectVisible(page.getByText(text('scores.problems.after-pause', { step: 1 })));

    await press('editor.agent');
    await item('scores.tools.called').fill('flytt');
    await field(say('editor.arguments', { number: 1 })).fill('{"til": 151}');
    await press('editor.add-call');
    await expectAccessible(page, 'conversation-editor');
    await press('save-version');
    await expectVisible(page.getByText(say('saved', { version: 2 })));
    const { body } = await portal.http('get', '/test-sets/basics/versions/latest/cases');
    const { setup, steps } = body.items.at(-1);
    expect({ setup, steps }).toEqual({
      setup: { person: 7 },
      steps: [
        {
          input: 'Jeg har flyttet.',
          expected: { pause: { kind: 'choice', options: ['Ja'] }, tools: { notCalled: ['flytt'] } },
        },
        { reply: { choice: 'Ja' }, expected: { tools: { called: [{ name: 'flytt', arguments: { til: 151 } }] } } },
      ],
    });
  },
);

test('a run that waits for scores says for whom and until when, and afterwards which never came', async () => {
  script.evaluate = () => 'pending';
  const { id } = await world.start([{ id: 'a', input: 'Hei', expected: { checks: { 'own-check': {} } } }]);
  const { page, text } = await open(`/runs/${id}`);
  const awaited = { count: 1, evaluator: 'own-check' };
  await expectVisible(page.getByText(text('scores.late.awaited', awaited)).filter({ hasText: /til .*\d\d:\d\d/ }));
  await expectAccessible(page, 'waiting-for-scores');
  await world.runs.cancel(world.caller, id);
  await expectVisible(page.getByText(text('scores.late.missing', awaited)));
});

slowTest('a trace shows how long each model call took', async () => {
  world.answer = ({ input }) => ({ text: input, delayMs: 30 });
  const { id } = await world.run(checkedCases(1));
  const { text, trace, links } = await open(`/runs/${id}?case=c0`);
  await links.click();
  await expectVisible(
    trace.getByRole('table', { name: text('portalTraces.model-call') }).getByText(/\d\s(ms|s|sek)\b/),
  );
});
