import { BlindReview, Calibrations, LabelImports, Reviews } from '#platform';
import { judgeReply } from '#testing';
import { times } from '../support/world.ts';

/** Cases whose inputs, which the service echoes, say what a person and the judge make of the answer. */
export function casesOf({ bothPass = 0, onlyPersonPasses = 0, onlyJudgePasses = 0, bothFail = 0 }, rest) {
  return [
    ...times(bothPass, () => 'good liked'),
    ...times(onlyPersonPasses, () => 'good spurned'),
    ...times(onlyJudgePasses, () => 'bad liked'),
    ...times(bothFail, () => 'bad spurned'),
  ].map((words, n) => ({ id: `c${n}`, input: `${words} ${n}`, expected: { criteria: 'Er riktig' }, ...rest }));
}

export const judgeByWords = (request) =>
  judgeReply(request, (_, { output }) => (output.includes('liked') ? 'pass' : 'fail'));

export const honestly = (input) => (input.includes('good') ? 'pass' : 'fail');

export function reviewing(world) {
  const as = (changes) => ({ ...world.caller, ...changes });
  const step = ({ id }, label, caller) => world.host.get(BlindReview).step(as(caller), id, { label });
  return {
    step,
    /** Labels the sample in its order, and gives the inputs that it was shown. */
    async label(run, { verdictOf = honestly, count = Infinity, caller } = {}) {
      const inputs = [];
      for (let { answer } = await step(run, undefined, caller); answer && inputs.length < count;) {
        const [{ input }] = answer.steps;
        inputs.push(input);
        ({ answer } = await step(run, { ticket: answer.ticket, verdict: verdictOf(input) }, caller));
      }
      return inputs;
    },
    upload({ id }, cases, { verdictOf = honestly, madeBy = 'people', caller } = {}) {
      const bytes = Buffer.from(
        ['case,label', ...cases.map((each) => `${each.id},${verdictOf(each.input)}`)].join('\n'),
      );
      return world.host.get(LabelImports).upload(as(caller), id, { bytes, filename: 'a.csv', madeBy, source: 'Test' });
    },
    of: ({ id }) => world.host.get(Reviews).get(world.caller, id),
    labels: async ({ id }, query, caller) => (await world.host.get(Reviews).labels(as(caller), id, query)).items,
    judges: async () => (await world.host.get(Calibrations).list(world.caller)).items,
  };
}
