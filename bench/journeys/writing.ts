import assert from 'node:assert/strict';
import { ended } from '../measure.ts';
import { groundedCases, handbook, RUBRIC } from './inputs.ts';
import type { Feature, Trip } from './journey.ts';
import { bytesOf, noteRun, runToEnd, START, upload } from './steps.ts';

const DOCUMENT = 'handbook.md';
const MOST_DRAFTS = 2000;

/** The ways to more cases and more checks. */
export const WRITING: Feature[] = [
  {
    name: 'Rubric',
    before: ({ bench }) => bench.write('klart.yaml', JSON.stringify(RUBRIC)),
    call: ({ call }) => call('PUT /rubrics/:rubric', { rubric: 'klart', body: RUBRIC }),
    command: 'rubrics push klart.yaml',
    screen: ['/rubrics/klart', 'klart'],
  },
  {
    name: "A rubric's trial",
    call: ({ call }) => call('POST /eval-runs/:run/rubric-trials', { body: RUBRIC }),
    command: 'rubrics try :run klart.yaml',
  },
  {
    name: 'A run with classes, passages and a rubric',
    async before(trip) {
      trip.bench.write('grounded.jsonl', groundedCases(trip.cases));
      await upload(trip, 'grounded');
    },
    call: (trip) => runToEnd(trip, { testSet: 'grounded' }),
    command: `${START} --test-set grounded`,
    exitCodes: [1],
    async after(trip) {
      const { metrics } = await noteRun(trip);
      for (const name of ['label', 'judge:faithful', 'rubric:klart']) assert.equal(metrics[name]?.n, trip.cases);
    },
    screen: ['/runs/:run', 'case-0'],
  },
  {
    name: 'Document',
    before: ({ bench, cases }) => bench.write(DOCUMENT, handbook(cases / 2)),
    call: (trip) =>
      trip.call('POST /test-sets/:testSet/documents', {
        testSet: 'drafted',
        query: { filename: DOCUMENT },
        body: bytesOf(trip, DOCUMENT),
      }),
    command: `documents push ${DOCUMENT} --test-set drafted`,
  },
  {
    name: 'Drafting',
    before: ({ ids, cases }) => (ids.drafts = String(Math.min(cases, MOST_DRAFTS))),
    async call({ call, ids }) {
      const body = { cases: Number(ids.drafts) };
      const { id } = await call('POST /test-sets/:testSet/draftings', { testSet: 'drafted', body });
      await ended(() => call('GET /proposal-tasks/:task', { task: id }));
    },
    command: 'documents draft --test-set drafted --cases :drafts --wait',
    after: (trip) => checkTask(trip, 'drafted'),
  },
  {
    name: "A document's coverage",
    call: ({ call }) => call('GET /test-sets/:testSet/documents', { testSet: 'drafted' }),
    command: 'documents list --test-set drafted',
    screen: ['/test-sets/drafted/documents', DOCUMENT],
  },
  {
    name: 'Variants by rule',
    call: ({ call }) =>
      call('POST /test-sets/:testSet/variants', { body: { kinds: ['typos', 'name'], tag: 'utvalg' } }),
    command: 'test-sets variants cases --kind typos name --tag utvalg',
  },
  {
    name: 'Variants by a model',
    async call({ call }) {
      const { task } = await call('POST /test-sets/:testSet/variants', { body: { kinds: ['nynorsk'], tag: 'emne-0' } });
      await ended(() => call('GET /proposal-tasks/:task', { task: task?.id }));
    },
    command: 'test-sets variants cases --kind nynorsk --tag emne-0 --wait',
    after: (trip) => checkTask(trip, 'cases'),
  },
  {
    name: 'Proposals',
    call: ({ call }) => call('GET /test-sets/:testSet/proposals'),
    command: 'proposals list --test-set cases',
    screen: ['/test-sets/cases/proposals', 'Hvor lang er klagefristen'],
  },
  {
    name: 'Accepting proposals',
    call: ({ call }) =>
      call('POST /test-sets/:testSet/proposal-decisions', { body: { decision: 'accepted', proposals: 'waiting' } }),
    command: 'proposals accept --all --test-set cases',
  },
  {
    name: 'Saving proposals',
    call: ({ call }) => call('POST /test-sets/:testSet/proposal-saves'),
    command: 'proposals save --test-set cases',
  },
  {
    name: 'Equal treatment',
    async before(trip) {
      await runToEnd(trip, { testSet: 'cases', onlyChanged: true });
      assert.ok((await noteRun(trip)).counts.total > trip.cases);
    },
    call: ({ call }) => call('GET /eval-runs/:run/parity'),
    command: 'runs parity :run',
    screen: ['/runs/:run?view=parity', 'Nynorsk'],
  },
  {
    name: 'The robustness set',
    call: ({ call }) => call('POST /test-sets/:testSet/robustness', { testSet: 'robust', body: {} }),
    command: 'test-sets robustness robust',
  },
  {
    name: 'Choosing a holdout',
    call: ({ call }) => call('POST /test-sets/:testSet/holdout', { testSet: 'grounded', body: { share: 0.3 } }),
    command: 'test-sets holdout grounded --share 0.3',
  },
];

async function checkTask({ call }: Trip, testSet: string): Promise<void> {
  const [task] = (await call('GET /test-sets/:testSet/proposal-tasks', { testSet })).items;
  assert.equal(task?.state, 'completed');
  assert.ok(task.proposed > 0);
}
