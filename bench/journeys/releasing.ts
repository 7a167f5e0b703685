import assert from 'node:assert/strict';
import { ended } from '../measure.ts';
import { configFile } from '../programs.ts';
import { casesOf, checkResult, GATE, OTHER_MODEL, SERVICE, SPEC, WORDY_JUDGE } from '../workload.ts';
import { splitCases } from './inputs.ts';
import type { Feature } from './journey.ts';
import { bytesOf, CONCURRENCY, noteRun, runToEnd, START, upload } from './steps.ts';

const MATRIX = { models: [SPEC.model, OTHER_MODEL] };
const LABELS = { filename: 'labels.csv', madeBy: 'model', source: 'benchmark' } as const;
const NO_REGRESSION = { testSet: 'cases', kind: 'no-regression', margin: 0.5 };

/** From a file to a release, and on to the next change. */
export const RELEASING: Feature[] = [
  {
    name: 'Import',
    async before({ bench, call, cases }) {
      bench.write('cases.jsonl', splitCases(cases));
      await call('PUT /services/:service/draft', { body: { spec: SPEC } });
    },
    call: (trip) => upload(trip, 'cases'),
    command: 'test-sets push cases.jsonl',
    async after({ call }) {
      await call('PUT /services/:service/test-sets/:testSet');
      await call('PUT /services/:service/gate', { body: GATE });
    },
    screen: ['/test-sets/cases', 'Hvor lang er klagefristen'],
  },
  {
    name: 'Estimate',
    call: ({ call }) => call('POST /services/:service/estimates', { body: { testSets: [{ testSet: 'cases' }] } }),
    command: 'runs start --service :service --estimate',
    screen: ['/services/:service/start', 'cases'],
  },
  {
    name: 'Run',
    call: (trip) => runToEnd(trip, { testSet: 'cases' }),
    command: `${START} --test-set cases`,
    exitCodes: [1],
    after: async (trip) => checkResult(await noteRun(trip), trip.cases),
  },
  {
    name: 'Attempts',
    call: ({ call }) => call('GET /eval-runs/:run/attempts'),
    command: 'runs get :run',
    screen: ['/runs/:run', 'case-9'],
  },
  { name: 'Markdown and JUnit of a run', command: 'runs get :run --markdown run.md --junit run.xml' },
  {
    name: 'Trace',
    call: ({ call }) => call('GET /eval-runs/:run/trace', { query: { case: 'case-9' } }),
    screen: ['/runs/:run/verdict?case=case-9', 'Sier hvor klagen skal sendes'],
  },
  {
    name: 'Provenance',
    call: ({ call }) => call('GET /eval-runs/:run/provenance'),
    screen: ['/runs/:run/provenance', WORDY_JUDGE],
  },
  {
    name: 'Gate',
    call: ({ call }) => call('GET /services/:service/gate/decision'),
    command: 'gate check --service :service',
    screen: ['/services/:service', 'cases'],
  },
  {
    name: 'Publish',
    call: ({ call, ids }) => call('POST /services/:service/versions', { body: { specHash: ids.specHash ?? '' } }),
    command: 'publish --service :service --spec-hash :specHash',
  },
  {
    name: 'Evidence',
    call: ({ call }) => call('GET /services/:service/versions/:version/evidence'),
    command: 'evidence get --service :service --include-content --out evidence.json',
    screen: ['/services/:service/versions/1', 'cases'],
  },
  {
    name: 'A gate with no server, against an evidence file',
    async before({ bench, call, ids }) {
      ids.folder = bench.newName();
      configFile(bench, ids.folder, { judge: WORDY_JUDGE });
      bench.write('keys.json', JSON.stringify(await call('GET /signing-keys')));
      bench.write('gate.yaml', JSON.stringify({ rules: [...GATE.rules, NO_REGRESSION] }));
    },
    command: `run cases.jsonl --gate gate.yaml --baseline evidence.json --keys keys.json --markdown gate.md --data :folder --concurrency ${CONCURRENCY}`,
    isLocal: true,
  },
  {
    name: 'Review',
    call: ({ call }) => call('POST /eval-runs/:run/review/steps', { body: {} }),
    screen: ['/runs/:run/review', 'Klagefristen er tre uker'],
  },
  {
    name: 'Labels',
    before: ({ bench, cases }) =>
      bench.write(LABELS.filename, ['case,label', ...casesOf(cases / 2).map(({ id }) => `${id},pass`)].join('\n')),
    call: (trip) => trip.call('POST /eval-runs/:run/labels', { query: LABELS, body: bytesOf(trip, LABELS.filename) }),
    command: `labels import :run ${LABELS.filename} --made-by ${LABELS.madeBy} --source ${LABELS.source}`,
  },
  { name: 'Judges', call: ({ call }) => call('GET /judges'), command: 'judges list', screen: ['/judges', WORDY_JUDGE] },
  {
    name: 'Export of a run',
    call: ({ call }) => call('GET /eval-runs/:run/export', { query: { format: 'csv' } }),
    command: 'runs export :run --out run.csv',
  },
  {
    name: 'Export of a test set',
    call: ({ call }) => call('GET /test-sets/:testSet/versions/:version/export', { query: { format: 'yaml' } }),
    command: 'test-sets export cases --out exported.yaml',
  },
  {
    name: 'Optimiser',
    before: ({ call }) => call('PUT /services/:service/optimiser', { body: { enabled: true } }),
    async call({ call }) {
      const body = { testSet: 'cases', concurrency: CONCURRENCY, rounds: 1, candidates: 2 };
      const { id } = await call('POST /services/:service/optimisations', { body });
      await ended(() => call('GET /optimisations/:optimisation', { optimisation: id }));
    },
    command: `optimise start --service :service --test-set cases --concurrency ${CONCURRENCY} --rounds 1 --candidates 2 --wait`,
    // Without a proposal that is shown to be better, it exits with 3.
    exitCodes: [0, 3],
    async after({ call, ids }) {
      const [optimisation] = (await call('GET /optimisations')).items;
      assert.equal(optimisation?.state, 'completed');
      ids.optimisation = optimisation.id;
    },
    screen: ['/optimisations/:optimisation', 'Nevn begge fristene'],
  },
  {
    name: 'Matrix',
    async call({ call }) {
      const { confirmation } = await call('POST /services/:service/matrix-estimates', { body: MATRIX });
      const { id } = await call('POST /services/:service/matrices', { body: { ...MATRIX, confirmation } });
      await ended(() => call('GET /matrices/:matrix', { matrix: id }));
    },
    command: `matrix start --service :service --model ${MATRIX.models.join(' ')} --yes --wait`,
    async after({ call, ids }) {
      const [matrix] = (await call('GET /matrices')).items;
      assert.equal(matrix?.state, 'completed');
      ids.matrix = matrix.id;
    },
    screen: ['/matrices/:matrix', OTHER_MODEL],
  },
  {
    name: 'A file with one case corrected',
    before: ({ bench, cases }) => bench.write('cases.jsonl', splitCases(cases, { corrected: 4 })),
    call: (trip) => upload(trip, 'cases'),
    command: 'test-sets push cases.jsonl',
  },
  {
    name: 'Only what has changed',
    before: ({ ids }) => (ids.baseline = ids.run ?? ''),
    call: (trip) => runToEnd(trip, { testSet: 'cases', onlyChanged: true }),
    command: `${START} --test-set cases --only-changed`,
    exitCodes: [1],
    after: async (trip) => checkResult(await noteRun(trip), trip.cases),
  },
  {
    name: 'Comparison',
    call: ({ call, ids }) => call('GET /eval-runs/:run/comparison', { query: { baseline: ids.baseline } }),
    command: 'runs compare :run :baseline --markdown comparison.md',
    screen: ['/runs/:run/comparison?baseline=:baseline', SERVICE],
  },
  {
    name: "A branch's 40 new cases",
    before: ({ bench, cases }) => bench.write('cases.jsonl', splitCases(cases + 40, { corrected: 4 })),
    call: (trip) => upload(trip, 'cases', 'new'),
    command: 'test-sets push cases.jsonl --branch new',
  },
  {
    name: "A branch's run of what has changed",
    call: (trip) => runToEnd(trip, { testSet: 'cases', branch: 'new', onlyChanged: true }),
    command: `${START} --test-set cases --branch new --only-changed`,
    exitCodes: [1],
    after: async (trip) => checkResult(await noteRun(trip), trip.cases + 40),
  },
  {
    name: "A branch's gate and regressions",
    async call({ call }) {
      await call('GET /services/:service/gate/decision', { query: { branch: 'new' } });
      await call('GET /services/:service/gate/regressions', { query: { branch: 'new' } });
    },
    command: 'gate check --service :service --branch new --markdown gate.md',
  },
];
