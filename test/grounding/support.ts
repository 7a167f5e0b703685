import { Rubrics, TestSets } from '#platform';
import { judgeReply } from '#testing';
import { registered, ScriptedService } from '../remote/harness.ts';

export const PASSAGE = { id: 'klage', text: 'Klagefristen er tre uker. Klagen sendes til kommunen.' };
export const SEARCH = { spec: { kind: 'remote', service: 'search' } };
export const PLAIN = { criteria: ['Bruker vanlige ord', 'Det viktigste står først'] };
export const TONE = { levels: ['Uhøflig', 'Nøytral', 'Vennlig'], min: 2 };

export const scoresOf = ({ scores }) => Object.fromEntries(scores.map((score) => [score.evaluator, score]));
export const claiming =
  (...claims) =>
  (request) =>
    judgeReply(request, undefined, undefined, { claims: () => claims });

/** A remote service that reports passages. `settings` goes to `useWorld`. */
export function useSearch() {
  const search = {
    answers: (script) => search.far.onStep(async ({ input }) => ({ revision: '1', answer: await script(input) })),
    settings: (settings) => ({
      ...settings,
      remoteServices: { search: registered(search.far.url) },
    }),
  };
  beforeAll(async () => (search.far = await ScriptedService.start()));
  beforeEach(() => search.answers(() => ({ text: 'Klagefristen er tre uker.', sources: [PASSAGE] })));
  return search;
}

export const saveRubric = (world, name, rubric) => world.host.get(Rubrics).save(world.caller, name, rubric);
export const upload = (world, filename, text) =>
  world.host.get(TestSets).upload(world.caller, 'basics', { filename, bytes: Buffer.from(text), overwrite: true });
