import { readFileSync } from 'node:fs';
import { evidenceReport, signCore, verifyEvidence } from '#formats';
import { times } from '../support/world.ts';
import { strangersKey } from './support.ts';

// Signed by an earlier build. If it stops verifying, so do the files that auditors hold: never make it anew.
const SAMPLE = readFileSync('test/evidence/method-1.json', 'utf8');
const SAMPLE_KEY = '03a712bc1b5ef80ad3e043b1a28a6209d9b4bca4eb2a59a0595c24f6c5a0af14';

const sample = () => JSON.parse(SAMPLE);
const placesOf = (file) => verifyEvidence(file, [SAMPLE_KEY]).problems.map(({ at }) => at?.path ?? '');
const signedAgain = (core) => ({ ...signCore(core, strangersKey()), texts: [] });

function* membersOf(holder, path = '') {
  for (const [key, value] of Object.entries(holder)) {
    const place = Array.isArray(holder)
      ? `${path}[${key}]`
      : /^[A-Za-z]\w*$/.test(key)
        ? `${path}.${key}`.replace(/^\./, '')
        : `${path}[${JSON.stringify(key)}]`;
    const isLeaf = value === null || typeof value !== 'object' || Object.keys(value).length === 0;
    yield { holder, key, value, place, isLeaf };
    if (!isLeaf) yield* membersOf(value, place);
  }
}

/** The smallest change, and one that keeps the value's form. */
function changed(value) {
  if (typeof value === 'string') return value.slice(0, -1) + (value.endsWith('0') ? '1' : '0');
  if (typeof value === 'number') return Number.isInteger(value) ? value + 1 : value + 1e-15;
  if (typeof value === 'boolean') return !value;
  return Array.isArray(value) ? [0] : value === null ? 0 : { added: 0 };
}

test('a file that was signed by method 1 verifies, however it is laid out, and gives a report', () => {
  expect(verifyEvidence(sample(), [SAMPLE_KEY])).toMatchObject({
    status: 'verified',
    core: { decision: { verdict: 'pass' } },
  });
  const reordered = JSON.parse(SAMPLE, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value,
  );
  const verification = verifyEvidence(reordered, [SAMPLE_KEY]);
  expect(verification.status).toBe('verified');
  expect(evidenceReport(verification, 'en', 'reader')).toMatch(/met the quality requirements[^]*ÅPEN gebyr/);
});

test('so does one whose pass rests on an interval and on a calibrated judge', () => {
  const file = JSON.parse(readFileSync('test/evidence/method-1-calibrated.json', 'utf8'));
  expect(verifyEvidence(file, [file.manifest.keyId]).status).toBe('verified');
});

test('changing any one value fails, and names its place', () => {
  const file = sample();
  const leaves = [...membersOf(file)].filter(({ isLeaf }) => isLeaf);
  const unnamed = leaves.filter(({ holder, key, value, place }) => {
    holder[key] = changed(value);
    const places = placesOf(file);
    holder[key] = value;
    // A changed digest is named by the part that it is of.
    const wanted = holder === file.manifest.digests ? key : place;
    return !places.some((named) => /[.[]/.test(named) && (wanted.startsWith(named) || named.startsWith(wanted)));
  });
  expect(leaves.length).toBeGreaterThan(500);
  expect(unnamed.map(({ place }) => place)).toEqual([]);
  expect(placesOf(file)).toEqual([]);
});

test('removing any member but an attached text fails', () => {
  const file = sample();
  const unnoticed = [...membersOf(file)].filter(({ holder, key, value }) => {
    if (holder === file.texts || holder === file.manifest.digests) return false;
    if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else delete holder[key];
    const { length } = placesOf(file);
    if (Array.isArray(holder)) holder.splice(Number(key), 0, value);
    else holder[key] = value;
    return length === 0;
  });
  expect(unnoticed.map(({ place }) => place)).toEqual([]);
});

test.each([
  ['"release": {', '"release": { "approvedBy": "someone",', 'core.release.approvedBy'],
  ['"release": {', '"release": { "__proto__": 1,', 'core.release["__proto__"]'],
  ['"tester"', String.raw`"\ud800"`, 'core.release.publishedBy'],
  ['"core": {', '"approved": true, "core": {', ''],
])('after %s has become %s, the file fails', (before, after, place) => {
  expect(placesOf(JSON.parse(SAMPLE.replace(before, after)))).toEqual([place]);
});

test.each([null, [], 'text', {}])('%j is no evidence file', (document) => {
  expect(verifyEvidence(document)).toMatchObject({ status: 'invalid', keyId: null });
});

test('in a long list, a change is placed within a hundred rows', () => {
  const { core } = sample();
  core.testSets[0].cases = times(250, () => [0, null]);
  const file = signedAgain(core);
  core.testSets[0].cases[123][0] = 1;
  expect(placesOf(file)).toEqual(['core.testSets[0].cases[100..199]']);
});

test('a file that a stranger has signed again is never verified, and neither is one whose key nobody expects', () => {
  const { core } = sample();
  core.release.publishedBy = 'someone else';
  expect(verifyEvidence(signedAgain(core), [SAMPLE_KEY]).status).toBe('unexpected-key');
  expect(verifyEvidence(signedAgain(core), []).status).toBe('unexpected-key');
  expect(verifyEvidence(signedAgain(core)).status).toBe('key-unchecked');
  expect(evidenceReport(verifyEvidence(signedAgain(core), []), 'en', 'reader')).not.toContain('met the quality');

  const disguised = signedAgain(core);
  disguised.manifest.keyId = SAMPLE_KEY;
  expect(placesOf(disguised)).toEqual(['manifest.keyId']);
});

const failedIn = ({ results }) => results.findIndex(({ outcome }) => outcome === 'failed');

test.each([
  ['core.spec.hash', ({ spec }) => (spec.hashed.spec.instructions = 'Annet.')],
  ['core.runs[0].specHash', ({ runs }) => (runs[0].specHash = runs[1].specHash)],
  ['core.runs[0].results[1]', ({ runs }) => (runs[0].results[failedIn(runs[0])].metrics.pass = 1)],
  ['core.runs[0].attempts[0]', ({ runs }) => (runs[0].attempts[0][3] = 99)],
  ['core.decision.rules[0].result', ({ decision }) => (decision.rules[0].result.lower = 0.6)],
  ['core.decision.verdict', ({ runs }) => (runs[0].attempts[0][3] = failedIn(runs[0]))],
  ['core.decision.verdict', ({ gate }) => (gate.obstacle = { code: 'services.spec-outdated' })],
  ['core.decision.rules[0].rule', ({ gate }) => (gate.rules[0].min = 0.1)],
  ['core.decision.judges[0].calibration', ({ decision }) => (decision.judges[0].calibration.status = 'calibrated')],
  ['core.release.override', ({ decision }) => (decision.verdict = 'fail')],
  ['core.runs', (core) => (core.runs = 'none')],
])('a good signature does not cover up that %s is untrue', (place, change) => {
  const { core } = sample();
  change(core);
  expect(placesOf(signedAgain(core))).toContain(place);
});
