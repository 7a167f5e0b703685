import { text } from 'node:stream/consumers';
import { signStatement, statusOf, verifyEvidenceText } from '#formats';
import { AuditLog, EvalEvents, EvidenceFiles, Gates, Publishing, Standings, Withdrawals } from '#platform';
import { strangersKey } from '../evidence/support.ts';
import { checkedCases, useWorld } from '../support/world.ts';
import { atLeast, codesOf, gateSteps, noWorse, OBSERVED, specWith } from './support.ts';

const world = useWorld();
const { gated, failFirst, release, trySpec } = gateSteps(world);

const OVERRIDE = { override: { reason: 'Haster' } };
const withdraw = (version, reason = 'Svarer feil om frister.') =>
  world.host.get(Withdrawals).withdraw(world.caller, 'assistant', version, { reason });
const listed = async (query) =>
  (await world.host.get(Publishing).versions(world.caller, 'assistant', query)).items.map(({ version }) => version);
const fileOf = async (files, version, query) =>
  text((await world.host.get(files).export(world.caller, 'assistant', version, query)).body);
const keyIds = async () => (await world.host.get(EvidenceFiles).signingKeys(world.caller)).items.map(({ id }) => id);
const regressed = async () =>
  (await world.host.get(Gates).regressions(world.caller, 'assistant')).items[0].cases.map((each) => each.case);

/** Publishes each spec without a test. */
async function publishEach(...spaces) {
  for (const each of spaces)
    await world.publish({ specHash: (await world.saveDraft(specWith(each))).specHash, ...OVERRIDE });
}

/** Publishes a version for each number of failures, out of ten. */
async function publishFailing(...failures) {
  await gated(checkedCases(10), [noWorse(0, OBSERVED), atLeast(0.1, OBSERVED)]);
  for (const [index, count] of failures.entries()) {
    await trySpec(specWith(index), failFirst(count));
    await release(OVERRIDE);
  }
}

test('whoever asks what is published gets the newest version that is left', async () => {
  const heard = [];
  onTestFinished(world.host.get(EvalEvents).on('version-withdrawn', (event) => heard.push(event)));
  await publishEach(1, 2);
  const inOverview = async () =>
    (await world.host.get(Standings).overview(world.caller)).services[0].published?.version;

  const { withdrawal } = await withdraw(2);
  expect(withdrawal).toMatchObject({ reason: 'Svarer feil om frister.', withdrawnBy: 'tester' });
  expect([await listed(), await listed({ withdrawn: 'include' }), await inOverview()]).toEqual([[1], [2, 1], 1]);
  expect((await withdraw(2, 'En annen grunn.')).withdrawal).toEqual(withdrawal);
  await withdraw(1);
  expect([await listed(), await inOverview()]).toEqual([[], undefined]);

  expect(heard).toMatchObject([
    { version: 2, inUse: 1 },
    { version: 1, inUse: null },
  ]);
  const { items } = await world.host.get(AuditLog).list(world.caller, { action: 'version-withdrawn' });
  expect(items.map(({ subject, reason }) => [subject.version, reason]).toSorted()).toEqual([
    [1, withdrawal.reason],
    [2, withdrawal.reason],
  ]);
  await expect(world.sql('UPDATE service_versions SET withdrawal = NULL')).rejects.toThrow('never changes');
});

test('a draft that holds only against the withdrawn version is a failed try, so the next must pass twice', async () => {
  await publishFailing(0, 5);
  await withdraw(2);
  await trySpec(specWith(2), failFirst(4));
  expect((await world.decide()).verdict).toBe('fail');
  expect((await trySpec(specWith(3), failFirst(0))).runs).toHaveLength(2);
  expect((await world.decide()).verdict).toBe('pass');
});

test('a withdrawal needs a reason and a version that exists', async () => {
  await publishEach(1);
  await expect(withdraw(1, ' ')).rejects.toMatchObject({ reasons: [{ at: { path: 'reason' } }] });
  await expect(withdraw(2)).rejects.toMatchObject({ code: 'version-not-found' });
  await expect(fileOf(Withdrawals, 1)).rejects.toMatchObject({ code: 'version-not-withdrawn' });
});

test('a withdrawn spec does not come back into use under an earlier number', async () => {
  await publishEach(1, 2, 1);
  await withdraw(3);
  await withdraw(2);
  expect(await listed()).toEqual([]);
});

test('a withdrawn spec passes no gate until someone publishes it by an exception, and is then still marked', async () => {
  await publishFailing(0);
  const { verdict, specHash } = await world.decide();
  expect(verdict).toBe('pass');
  await withdraw(1);
  expect(await world.decide()).toMatchObject({ verdict: 'inconclusive', reason: { code: 'gates.reason.withdrawn' } });
  await expect(world.publish({ specHash })).rejects.toMatchObject({ code: 'gate-not-passed' });

  expect((await release(OVERRIDE)).release).toMatchObject({ version: 2, ...OVERRIDE });
  expect(codesOf((await world.decide()).notices)).toContain('gates.notice.was-withdrawn');
});

test.each([
  ['the only version', [0], [1], 1],
  ['the better of two', [5, 0], [2], 2],
  ['the worse of two, so that the better is in use', [0, 5], [2], 1],
  ['the best, which is neither the latest nor in use', [5, 0, 5], [3, 2], 2],
])('withdrawing %s lets no regression through', async (_, failures, withdrawn, baselineVersion) => {
  await publishFailing(...failures);
  for (const version of withdrawn) await withdraw(version);
  await trySpec(specWith(9), failFirst(3));
  expect(await world.decide()).toMatchObject({ verdict: 'fail', baselineVersion });
  expect(await regressed()).toEqual(['c0', 'c1', 'c2']);
});

test('where no rule compares, the cases that regressed are those against the version in use', async () => {
  await publishFailing(1, 5);
  await withdraw(2);
  await world.saveGate([atLeast(0.1, OBSERVED)]);
  await trySpec(specWith(9), failFirst(3));
  expect(await regressed()).toEqual(['c1', 'c2']);
});

test('a spec that holds against every baseline passes, and its evidence names them', async () => {
  await publishFailing(1, 2);
  await withdraw(2);
  await trySpec(specWith(9), failFirst(0));
  const { decision } = await release();
  expect(decision.notices[0].message).toEqual({
    code: 'gates.notice.withdrawn-baseline',
    params: { versions: '2, 1' },
  });
});

test('evidence that was handed out still verifies, and what is fetched afterwards says that it is withdrawn', async () => {
  await publishEach(1, 2);
  const [before, keys] = [await fileOf(EvidenceFiles, 2), await keyIds()];
  await withdraw(2, '<b>Feil</b>');
  const after = await fileOf(EvidenceFiles, 2);
  const status = (file) => statusOf(verifyEvidenceText(typeof file === 'string' ? file : JSON.stringify(file), keys));

  expect([status(before), status(after), statusOf(verifyEvidenceText(after))]).toEqual([
    'verified',
    'withdrawn',
    'withdrawn',
  ]);
  expect((await world.host.get(EvidenceFiles).verify(world.caller, 'assistant', 2)).status).toBe('withdrawn');
  expect(await fileOf(EvidenceFiles, 2, { format: 'html' })).toMatch(/<h1>[^<]*\(withdrawn\)[^]*&#60;b&#62;Feil/);

  const { withdrawal } = JSON.parse(after);
  expect(status(after.replace('Feil', 'Fint'))).toBe('invalid');
  expect(status({ ...JSON.parse(await fileOf(EvidenceFiles, 1)), withdrawal })).toBe('invalid');
  expect(status({ ...JSON.parse(before), withdrawal: signStatement(withdrawal.statement, strangersKey()) })).toBe(
    'unexpected-key',
  );
});

test('a withdrawal verifies by itself, points at its entry in the log, and shows any change', async () => {
  await publishEach(1);
  await withdraw(1);
  const [file, keys] = [await fileOf(Withdrawals, 1), await keyIds()];
  const [{ seq, hash }] = (await world.host.get(AuditLog).list(world.caller, { action: 'version-withdrawn' })).items;
  expect(verifyEvidenceText(file, keys)).toMatchObject({
    status: 'verified',
    statement: { kind: 'withdrawal', tenant: world.tenant, version: 1, audit: { seq, hash } },
  });
  const changed = ['"version": 2', '"version": 1, "note": ""', '"version": 2, "version": 1'];
  for (const each of changed)
    expect(verifyEvidenceText(file.replace('"version": 1', each), keys).status).toBe('invalid');
  expect(await fileOf(Withdrawals, 1, { format: 'html', language: 'nb' })).toContain(
    'Versjon 1 av assistant er trukket tilbake',
  );
});
