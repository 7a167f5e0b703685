import { Evaluations, EvidenceFiles, Gates } from '#platform';
import { eventually, SPEC, times } from '../support/world.ts';

export const atLeast = (min, rest) => ({ testSet: 'basics', kind: 'threshold', min, ...rest });
export const noWorse = (margin, rest) => ({ testSet: 'basics', kind: 'no-regression', margin, ...rest });
export const OBSERVED = { basis: 'observed' };

export const specWith = (spaces) => ({ ...SPEC, instructions: SPEC.instructions + ' '.repeat(spaces) });
export const numberIn = (input) => Number(/\d+/.exec(input)?.[0] ?? -1);
export const codesOf = (reasons) => reasons.map(({ code }) => code);

/** Cases that only a judge decides. */
export const casesWith = (expected, count) => times(count, (n) => ({ id: `c${n}`, input: `q${n}`, expected }));

/** What the tests of a gate do again and again. */
export function gateSteps(world) {
  // Attempts that end together are written together, which spares the database most of its work.
  world.runSettings = { concurrency: 64 };
  return {
    gated: async (cases, rules) => {
      await Promise.all([world.saveDraft(), world.saveCases(cases)]);
      await world.saveGate(rules);
    },

    /** The service gets the first so many cases wrong. */
    failFirst: (count, rest) => {
      world.answer = ({ input }) => ({ text: numberIn(input) < count ? 'feil' : input, ...rest });
    },

    /** Saves a spec as the draft, and runs it to the end of its evaluation. */
    trySpec: async (spec, settings) => {
      await world.saveDraft(spec);
      const evaluations = world.host.get(Evaluations);
      const { id } = await evaluations.start(world.caller, 'assistant', { ...world.runSettings, ...settings });
      return evaluations.wait(world.caller, id);
    },

    /** Runs a spec that passes, and cancels the confirming run before that has an answer. */
    passUnconfirmed: async (cases, spec) => {
      const answered = world.serviceRequests.length + cases.length;
      world.answer = ({ input }) => (world.serviceRequests.length > answered ? { stall: true } : input);
      const { id } = await world.start(cases, { spec });
      const confirming = async () => (await world.runs.get(world.caller, id)).confirmedBy;
      await eventually(confirming);
      await world.wait(await world.runs.cancel(world.caller, await confirming()));
      world.answer = ({ input }) => input;
    },

    accept: (reason = 'Gjennomgått.') =>
      world.host.get(Gates).accept(world.caller, 'assistant', { testSet: 'basics', reason }),

    /** Publishes the draft, and gives the core of its evidence file once that has verified. */
    release: async (request) => {
      const { version } = await world.publish({ specHash: (await world.decide()).specHash, ...request });
      expect((await world.host.get(EvidenceFiles).verify(world.caller, 'assistant', version)).status).toBe('verified');
      return JSON.parse((await world.sql('SELECT signed FROM evidence_files WHERE version = $1', [version]))[0].signed)
        .core;
    },

    /** Labels so many answers of a run blindly. */
    review: async ({ id }, count, verdictOf) => {
      const step = async (body) =>
        (await world.http('post', `/eval-runs/${id}/review/steps`).send(body).expect(200)).body;
      let { answer } = await step({});
      for (let done = 0; answer && done < count; done++)
        ({ answer } = await step({ label: { ticket: answer.ticket, verdict: verdictOf(answer.steps[0].input) } }));
    },
  };
}
