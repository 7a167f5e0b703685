import { type Definition, type Parameter, remote } from './definition.ts';
import { RUN } from './parameters.ts';

const RUBRIC: Parameter = ['--rubric <name>', 'labels.rubric'];

const IMPORT_LABELS = remote({
  name: 'import',
  help: 'labels.import',
  parameters: [
    RUN,
    ['<file>', 'labels.file'],
    ['--made-by <who>', 'labels.made-by'],
    ['--source <name>', 'labels.source'],
    RUBRIC,
  ],
  load: () => import('../commands/review/import-labels.ts'),
});

const LABELS_SUMMARY = remote({
  name: 'summary',
  help: 'labels.summary',
  parameters: [RUN, RUBRIC],
  load: () => import('../commands/review/labels-summary.ts'),
});

const JUDGES: Definition[] = [
  remote({
    name: 'list',
    help: 'judges.list',
    parameters: [],
    load: () => import('../commands/review/calibration.ts'),
  }),
  remote({
    name: 'score-labelled',
    help: 'judges.score-labelled',
    parameters: [
      ['<judge>', 'judges.judge'],
      ['--estimate', 'estimate'],
    ],
    load: () => import('../commands/review/score-labelled.ts'),
  }),
];

export const REVIEW_COMMANDS: Definition[] = [
  { name: 'labels', help: 'labels.group', commands: [IMPORT_LABELS, LABELS_SUMMARY] },
  { name: 'judges', help: 'judges.group', commands: JUDGES },
];
