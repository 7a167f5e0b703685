import { createPrivateKey, generateKeyPairSync } from 'node:crypto';
import { judgeReply } from '#testing';
import { SPEC } from '../support/world.ts';

export const newKey = () => generateKeyPairSync('ed25519').privateKey.export({ format: 'pem', type: 'pkcs8' });
export const strangersKey = () => createPrivateKey(newKey());

const observed = { testSet: 'basics', basis: 'observed' };

const caseOf = (id, word, rest) => ({
  id,
  input: `${word} ${id}`,
  tags: [`${word}-emne`],
  expected: { contains: word, criteria: `${word} er riktig` },
  ...rest,
});

const CASES = [
  caseOf('frist', 'ÅPEN', { tags: ['klage', 'ÅPEN-emne'] }),
  caseOf('gebyr', 'ÅPEN'),
  caseOf('hemmelig', 'SKJULT', { split: 'holdout', language: 'nn' }),
];

/** Publishes two versions. The second is compared with the first, and both fail the case `gebyr`. */
export async function publishTwice(world, cases = CASES) {
  world.judge = (request) =>
    judgeReply(request, ({ text }) => ({
      verdict: JSON.stringify(request.input).includes('gebyr') ? 'fail' : 'pass',
      explanation: `Vurdert: ${text}`,
    }));
  const baseline = await world.run(cases);
  await world.saveGate([
    { ...observed, kind: 'threshold', min: 0.6 },
    { ...observed, kind: 'threshold', min: 0.1, basis: 'interval', tag: 'klage', advisory: true },
    { ...observed, kind: 'no-regression', margin: 0 },
  ]);
  await world.publish({ specHash: baseline.specHash });
  const run = await world.run(cases, { spec: { ...SPEC, instructions: 'Svar kort og presist.' } });
  await world.publish({ specHash: run.specHash, riskNote: 'Se sak 12.' });
  return run;
}
