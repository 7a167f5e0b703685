import { slowTest } from '../support/exhaustive.ts';
import { SERVICE_MODEL } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const agent = { revision: '1', models: [], environments: { default: { url: 'https://agent.example' } } };
const portal = usePortal((settings) => ({ ...settings, remoteServices: { flyttehjelp: agent } }));

async function openForm() {
  const { page, text } = await portal.open('/new-service', { language: 'nb' });
  const field = (code) => page.getByLabel(text(code), { exact: true });
  const press = (...name) => page.getByRole('button', { name: text(...name) }).click();
  const saved = async () => {
    await page.waitForURL(portal.url('/services/agent'));
    return (await portal.http('get', '/services/agent/draft')).body;
  };
  await field('portal.new-service.name').fill('agent');
  return { page, text, field, press, saved };
}

test('a remote service is made by picking its name', async () => {
  const { page, text, field, press, saved } = await openForm();
  await page.getByRole('radio', { name: text('remote.kind.title') }).check();
  await field('remote.kind.service').selectOption('flyttehjelp');
  await expectAccessible(page, 'new-service-remote');
  await press('portal.new-service.create');
  expect(await saved()).toMatchObject({ spec: { kind: 'remote', service: 'flyttehjelp' }, problems: [] });
});

slowTest('a model is given a tool with scripted results', async () => {
  const { page, text, field, press, saved } = await openForm();
  const results = [{ arguments: { id: 7 }, result: 'Innvilget' }];
  await page.getByRole('radio', { name: text('services.model-kind.title') }).check();
  await field('portal.spec.model').selectOption(SERVICE_MODEL);
  await page.getByText(text('portal.spec.more')).click();
  await press('portalTools.tool.add');
  await press('portalTools.tool.add');
  await field('portalTools.tool.name').last().fill('finn sak');
  await press('portalTools.tool.remove', { place: 1 });
  await field('portalTools.tool.results').fill(JSON.stringify(results));
  await press('portal.new-service.create');
  await expectVisible(page.getByText(text('models.tool-name')));
  await expectAccessible(page, 'new-service-tools');

  await field('portalTools.tool.name').fill('finn_sak');
  await press('portal.new-service.create');
  expect((await saved()).spec.tools).toMatchObject([{ name: 'finn_sak', results }]);
});
