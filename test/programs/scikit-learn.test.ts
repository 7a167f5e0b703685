import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { matrixOf } from '#rules';
import { useWorld } from '../support/world.ts';

const PREFIX = join(tmpdir(), 'etterprov-scikit-learn');
const CLASSES = ['a', 'b', 'c', 'd', 'e'];
const SCRIPT = `
import json, math, sys
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
def measure(true, given):
    classes = sorted(set(true))
    given = [each if each in classes else "(other)" for each in given]
    shares = precision_recall_fscore_support(true, given, labels=classes, zero_division=math.nan)[:2]
    precision, recall = ([None if math.isnan(each) else each for each in row] for row in shares)
    matrix = confusion_matrix(true, given, labels=classes + ["(other)"])[:-1].tolist()
    return dict(classes=classes, precision=precision, recall=recall, matrix=matrix)
print(json.dumps([measure(*zip(*pairs)) for pairs in json.load(sys.stdin)]))
`;

const world = useWorld();

test('precision, recall and the matrix agree with scikit-learn, also for classes that are never answered or expected', async () => {
  if (!existsSync(PREFIX))
    execFileSync('micromamba', ['create', '-y', '-q', '-p', PREFIX, '-c', 'conda-forge', 'scikit-learn']);
  const pair = fc.tuple(fc.constantFrom(...CLASSES), fc.constantFrom(...CLASSES, 'ingen'));
  const vectors = fc.sample(fc.array(pair, { minLength: 1, maxLength: 40, size: 'max' }), { seed: 1, numRuns: 40 });
  const theirs = JSON.parse(
    execFileSync(join(PREFIX, 'bin/python'), ['-c', SCRIPT], { input: JSON.stringify(vectors) }),
  );
  expect(theirs.some(({ precision }) => precision.includes(null))).toBe(true);
  expect(theirs.some(({ classes }) => classes.length < CLASSES.length)).toBe(true);

  world.answer = ({ input }) => input.split(' ')[0];
  for (const [index, pairs] of vectors.entries()) {
    const { metrics, confusion } = await world.run(
      pairs.map(([label, given], n) => ({ id: `c${n}`, input: `${given} ${n}`, expected: { label } })),
    );
    const { classes, count } = matrixOf(confusion);
    const shares = (kind) => classes.map((name) => metrics[`label-${kind}:${name}`]?.estimate ?? null);
    expect({
      classes,
      precision: shares('precision'),
      recall: shares('recall'),
      matrix: classes.map((label) => [...classes, '(other)'].map((answered) => count(label, answered))),
    }).toEqual(theirs[index]);
  }
}, 600_000);
