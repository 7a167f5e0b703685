import { seedProposals } from '../documents/support.ts';
import { optimise, optIn, planted, splitCases } from '../optimiser/support.ts';
import { JUDGE_MODEL, SPEC } from '../support/world.ts';
import { LEAP_DAYS, LIVE, seedWatch } from '../watching/support.ts';

export const UNRELEASED_MODEL = 'gpt-6-nova';

/** The document leaves specs and cases open, so these show their insides. */
const FULL_SPEC = {
  ...SPEC,
  fallbacks: ['gpt-6-sol'],
  parameters: { temperature: 1 },
  output: { type: 'json', schema: { type: 'object', description: 'Svaret' } },
  uses: ['felles'],
  maxToolRounds: 2,
};
const FULL_CASE = {
  id: 'ny',
  input: 'Frist?',
  language: 'nb',
  tags: ['klage'],
  expected: {
    contains: ['uker'],
    pattern: 'tre',
    criteria: ['Er kort'],
    fields: { uker: 3 },
    schema: { type: 'object' },
  },
};

/** Gives the world's tenant one of everything, and returns real values by the names that requests have for them. */
export async function seed(world, { series = true } = {}) {
  const post = async (path, body) => (await world.http('post', path).send(body)).body;
  const confirmed = async (estimates, path, body) => {
    const { confirmation } = await post(estimates, body);
    return post(path, { ...body, confirmation });
  };
  world.answer = planted;
  const cases = [
    { id: 'a', input: 'Frist?', tags: ['klage'], expected: { criteria: 'Er kort', rubrics: ['plain'] } },
    ...splitCases(1, 8),
  ];
  await world.http('put', '/rubrics/plain').send({ criteria: ['Er klart'] });
  const { id: baseline, specHash } = await world.run(cases);
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.9 }]);
  await world.publish({ specHash, override: { reason: 'Haster' } });
  await post('/services/assistant/versions/1/withdrawal', { reason: 'Feil' });
  await world.publish({ specHash, override: { reason: 'Haster' } });
  const { id: run, evaluation } = await world.rerun();
  const [{ id: judge }] = (await world.http('get', `/eval-runs/${run}/provenance`)).body.judges;
  const labelling = world.http('post', `/eval-runs/${run}/labels?filename=a.csv&madeBy=people&source=Ark`);
  const labels = (await labelling.type('application/octet-stream').send('case,label\na,fail')).body;

  const models = [SPEC.model, 'gpt-6-sol'];
  const matrix =
    series && (await confirmed('/services/assistant/matrix-estimates', '/services/assistant/matrices', { models }));
  const swap = { candidate: UNRELEASED_MODEL, current: 'mistral-large' };
  const check = series && (await confirmed('/model-check-estimates', '/model-checks', swap));
  await world.untilIdle();
  await optIn(world, cases);
  const optimisation = series && (await optimise(world, { rounds: 1, candidates: 2 }));
  const unpublished = await post('/services/assistant/specs', { spec: { ...SPEC, instructions: 'Annet.' } });

  return {
    ...(await seedProposals(world)),
    ...(await seedWatch(world)),
    schedule: LEAP_DAYS,
    timeZone: 'UTC',
    live: LIVE,
    tenant: world.tenant,
    service: 'assistant',
    testSet: 'basics',
    testSets: ['basics'],
    rubric: 'plain',
    version: 1,
    specHash: unpublished.specHash,
    run,
    baseline,
    evaluation,
    case: 'a',
    cases: ['a'],
    repetition: 1,
    repetitions: 1,
    environment: 'default',
    inPath: { judge },
    judge: JUDGE_MODEL,
    panel: [JUDGE_MODEL],
    model: UNRELEASED_MODEL,
    models,
    ...swap,
    import: labels.id,
    filename: 'a.csv',
    ...(series && { matrix: matrix.id, check: check.id, optimisation: optimisation.id }),
    kinds: ['typos'],
    rounds: 1,
    candidates: 1,
    spec: FULL_SPEC,
    put: [FULL_CASE],
    basedOn: 1,
    currency: 'NOK',
    enabled: true,
    mode: 'judge-again',
  };
}
