import { Optimisations, OptimiserSettings } from '#platform';
import { eventually, SPEC, times } from '../support/world.ts';

export const PLANTED = 'Oppgi alltid fristen.';

export const isProposing = ({ instructions }) => instructions.startsWith('You rewrite the instructions');

export const proposals = (...texts) =>
  JSON.stringify({ candidates: texts.map((instructions) => ({ instructions, reason: `Fordi: ${instructions}` })) });

/** Every text of a holdout case says HIDDEN. */
export const splitCases = (open, holdout, expected = {}) => [
  ...times(open, (n) => ({ id: `o${n}`, input: `open ${n}`, expected: { contains: 'tre uker', ...expected } })),
  ...times(holdout, (n) => ({
    id: `h${n}`,
    split: 'holdout',
    tags: ['HIDDEN'],
    input: `HIDDEN ${n}`,
    expected: { contains: 'tre uker', excludes: 'HIDDEN!', ...expected },
  })),
];

/** The service passes only with the planted sentence, which the proposing model offers beside a useless one. */
export const planted = (request) => {
  if (isProposing(request)) return proposals('Vær høflig.', `${SPEC.instructions} ${PLANTED}`);
  return `${request.input}: ${request.instructions.includes(PLANTED) ? 'tre uker' : 'snart'}`;
};

export async function optIn(world, cases, testSet = 'basics') {
  await world.saveCases(cases, testSet);
  await world.host.get(OptimiserSettings).set(world.caller, 'assistant', { enabled: true });
}

export const startOptimising = (world, request) =>
  world.host.get(Optimisations).start(world.caller, 'assistant', { testSet: 'basics', ...request });

export async function ended(world, { id }) {
  await eventually(
    async () => (await world.sql(`SELECT FROM optimisations WHERE id = $1 AND state <> 'running'`, [id])).length,
  );
  return world.host.get(Optimisations).get(world.caller, id);
}

export const optimise = async (world, request) => ended(world, await startOptimising(world, request));
