import { Alarms, LiveAnswers, Watches } from '#platform';
import { eventually, times } from '../support/world.ts';

/** Far enough off that only `testNow` makes a round. */
export const LEAP_DAYS = '0 6 29 2 *';

export const LIVE = { share: 1, expected: { excludes: ['feil'] }, min: 0.9 };

/** `output` is a text, or gives one for each number. */
export const answersOf = (count, output = 'Riktig.', prefix = 'a') =>
  times(count, (n) => ({
    id: `${prefix}${n}`,
    input: `Spørsmål ${prefix}${n}?`,
    output: typeof output === 'string' ? output : output(n),
  }));

/** The watch of a world's service. */
export function watching(world, service = 'assistant') {
  const [watches, live] = [() => world.host.get(Watches), () => world.host.get(LiveAnswers)];
  const get = () => watches().get(world.caller, service);
  const untilScored = () => eventually(async () => (await get()).waiting === 0);
  return {
    get,
    untilScored,
    save: (settings) => watches().save(world.caller, service, settings),
    history: (query) => watches().history(world.caller, service, query),
    take: (answers) => live().take(world.caller, service, answers),
    answers: async (query) => (await live().list(world.caller, service, { limit: 1000, ...query })).items,
    alarms: async (query) => (await world.host.get(Alarms).list(world.caller, service, query)).items,
    async score(answers) {
      await this.take(answers);
      await untilScored();
    },
    async round() {
      await watches().testNow(world.caller, service);
      await eventually(async () => !(await get()).isTesting);
    },
  };
}

/** A watch with an alarm and a live answer. `word` stands in the answer's texts. */
export async function seedWatch(world, word = 'Drift') {
  const watch = watching(world);
  await watch.save({ schedule: LEAP_DAYS, live: { ...LIVE, min: 1 } });
  await watch.score([{ id: word, input: word, output: `${word} feil`, feedback: { helpful: false, comment: word } }]);
  return { alarm: (await watch.alarms())[0].id, liveAnswer: (await watch.answers())[0].key };
}
