import { openScreen, withBrowser } from '../browser.ts';
import { OTHER_MODEL, SERVICE } from '../workload.ts';
import type { Journey } from './journey.ts';
import { byService } from './service.ts';

/** Opens each feature's screen, after the work behind it is done. */
export const byPortal: Journey = async (trip) => {
  const { run, optimisation, matrix } = await byService({ ...trip, step: (_feature, work) => work() });
  const screens = {
    'Test set': ['/test-sets/cases', 'Hvor lang er klagefristen'],
    'Run and attempts': [`/runs/${run}`, 'case-9'],
    Verdict: [`/runs/${run}/verdict?case=case-9`, 'hvem som skal ha klagen'],
    Comparison: [`/runs/${run}/comparison?baseline=${run}`, SERVICE],
    Gate: [`/services/${SERVICE}`, 'cases'],
    Evidence: [`/services/${SERVICE}/versions/1`, 'cases'],
    Review: [`/runs/${run}/review`, 'Klagefristen er tre uker'],
    Optimiser: [`/optimisations/${optimisation}`, 'Nevn begge fristene'],
    Matrix: [`/matrices/${matrix}`, OTHER_MODEL],
    Audit: ['/audit', SERVICE],
  } as const;
  await withBrowser(async (browser) => {
    await (await openScreen(browser, trip.api, '/services', SERVICE)).close();
    for (const [feature, [path, text]] of Object.entries(screens))
      await (await trip.step(feature, () => openScreen(browser, trip.api, path, text))).close();
  });
};
