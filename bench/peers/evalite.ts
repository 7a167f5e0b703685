import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JUDGE_MODEL, SPEC } from '../workload.ts';
import type { Peer } from './peer.ts';

const EVALUATION = `
import { readFileSync } from 'node:fs';
import { evalite } from 'evalite';
import OpenAI from 'openai';

const client = new OpenAI();
async function ask(model, instructions, content) {
  const messages = [{ role: 'system', content: instructions }, { role: 'user', content }];
  return (await client.chat.completions.create({ model, messages })).choices[0].message.content;
}
async function judge({ input, output, expected }) {
  const reply = await ask('${JUDGE_MODEL}', 'Grade the output.', JSON.stringify({ input, output, ...expected }));
  return Number(JSON.parse(reply).criteria[0].verdict === 'pass');
}

evalite('cases', {
  data: () => JSON.parse(readFileSync('cases.json', 'utf8')),
  task: (input) => ask('${SPEC.model}', '${SPEC.instructions}', input),
  scorers: [
    { name: 'contains', scorer: ({ output, expected }) => Number(output.includes(expected.contains)) },
    { name: 'judge', scorer: judge },
  ],
});`;

export const evalite: Peer = {
  name: 'evalite',
  packages: { evalite: '0.19.0', vitest: '4', openai: '7' },
  script: 'evalite/dist/bin.js',
  exitCodes: [0],
  files: (cases, { concurrency }) => ({
    'cases.json': JSON.stringify(cases),
    'cases.eval.ts': EVALUATION,
    'evalite.config.mjs': `
      import { createInMemoryStorage } from 'evalite/in-memory-storage';
      export default { storage: createInMemoryStorage, ${concurrency ? `maxConcurrency: ${concurrency}, ` : ''}hideTable: true };`,
  }),
  args: () => ['run', '--outputPath', 'results.json'],
  counts(_output, folder) {
    const { evals } = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8')) as {
      evals: { results: { averageScore: number }[] }[];
    };
    const scores = evals.flatMap(({ results }) => results.map(({ averageScore }) => averageScore));
    return { passed: scores.filter((score) => score === 1).length, failed: scores.filter((score) => score < 1).length };
  },
};
