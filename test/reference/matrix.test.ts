import { runMatrix, seedService } from '../matrix/support.ts';
import { useWorld } from '../support/world.ts';
import { caseOf, DATA, inPercent, rowsOf } from './open-qa.ts';

/** Each system's file, and its exact match and F1 on the shared questions. The paper rounds DPR's 138 of 301 to 45.9. */
const SYSTEMS = {
  'davinci-zero-shot': ['NQ301_text-davinci-003_zeroshot.jsonl', '12.6', '27.5'],
  'davinci-few-shot': ['NQ301_text-davinci-003_fewshot-n64.jsonl', '33.9', '50.5'],
  dpr: ['NQ_DPR.jsonl', '45.8', '52.3'],
  fid: ['NQ_FiD.jsonl', '47.8', '55.4'],
};
const models = Object.keys(SYSTEMS);

const keyOf = (question) => question.toLowerCase().replaceAll(/\W/g, '');

(DATA ? describe : describe.skip)('a matrix over four recorded systems', () => {
  const world = useWorld((settings) => ({
    ...settings,
    models: { ...settings.models, ...Object.fromEntries(models.map((model) => [model, { connection: 'first' }])) },
  }));

  test('gives the published figures on the 301 questions that they share, and again with no model call', async () => {
    const recorded = Object.fromEntries(
      models.map((model) => [model, new Map(rowsOf(SYSTEMS[model][0]).map((row) => [keyOf(row.question), row]))]),
    );
    world.answer = ({ model, input }) => [recorded[model].get(keyOf(input)).prediction].flat()[0];
    const shared = [...recorded.fid].filter(([key]) => models.every((model) => recorded[model].has(key)));
    await seedService(
      world,
      shared.map(([, row]) => caseOf(row)),
      { model: 'fid' },
    );

    const figuresOf = ({ sides }) => sides.map(({ metrics }) => [inPercent(metrics.equals), inPercent(metrics.f1)]);
    const published = models.map((model) =>
      SYSTEMS[model].slice(1).map((percent) => ({ percent, n: 301, missing: 0 })),
    );
    expect(figuresOf(await runMatrix(world, { models }))).toEqual(published);
    expect(world.provider.requests).toHaveLength(4 * 301);

    expect(figuresOf(await runMatrix(world, { models }))).toEqual(published);
    expect(world.provider.requests).toHaveLength(4 * 301);
  });
});
