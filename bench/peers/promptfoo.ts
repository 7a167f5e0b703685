import { RUBRIC_MODEL, SPEC } from '../workload.ts';
import type { Peer } from './peer.ts';

const OFF = ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION', 'DEBUG_LOG', 'ERROR_LOG'];

export const promptfoo: Peer = {
  name: 'promptfoo',
  packages: { promptfoo: '0.126.0' },
  script: 'promptfoo/dist/src/entrypoint.js',
  env: ({ concurrency }) =>
    Object.fromEntries(
      [...OFF, ...(concurrency ? ['ADAPTIVE_SCHEDULER'] : [])].map((feature) => [`PROMPTFOO_DISABLE_${feature}`, '1']),
    ),
  // 100 says that some cases failed.
  exitCodes: [100],
  files: (cases) => ({
    'prompt.json': JSON.stringify([
      { role: 'system', content: SPEC.instructions },
      { role: 'user', content: '{{input}}' },
    ]),
    'promptfooconfig.json': JSON.stringify({
      prompts: ['file://prompt.json'],
      providers: [`openai:chat:${SPEC.model}`],
      defaultTest: { options: { provider: `openai:chat:${RUBRIC_MODEL}` } },
      tests: cases.map(({ input, expected }) => ({
        vars: { input },
        assert: [
          { type: 'contains', value: expected.contains },
          { type: 'llm-rubric', value: expected.criteria },
        ],
      })),
    }),
  }),
  args: ({ concurrency }) =>
    `eval ${concurrency ? `-j ${concurrency} ` : ''}--no-cache --no-share --no-table --no-progress-bar`.split(' '),
  // From its summary, since writing a file of results would slow it down.
  counts(output) {
    const counted = (word: string): number =>
      Number(new RegExp(`([\\d,]+) ${word}`).exec(output)?.[1]?.replaceAll(',', ''));
    return { passed: counted('passed'), failed: counted('failed') };
  },
};
