// Times the signing, the export and the verifying of an evidence file, for one run of judged cases.
import { text } from 'node:stream/consumers';
import { verifyEvidence } from '#formats';
import { EvidenceFiles, Gates, Publishing, Runs, Services, TestSets } from '#platform';
import { FakeProvider, TestHost } from '#testing';
import { ANSWER, caseAt, JUDGE_MODEL, SERVICE_MODEL, VERDICT } from './workload.ts';

const CASES = Number(process.argv[2] ?? 100_000);
const NAME = 'assistant';

const provider = await FakeProvider.start(({ model }) => (model === JUDGE_MODEL ? VERDICT : ANSWER), { record: false });
const url = process.env.ETTERPROV_TEST_DATABASE_URL;
const host = await TestHost.start({
  connections: { fake: provider.connection('openai-chat') },
  models: { [SERVICE_MODEL]: { connection: 'fake' }, [JUDGE_MODEL]: { connection: 'fake' } },
  judges: [JUDGE_MODEL],
  ...(url && { database: { url } }),
});
const caller = { ...host.caller, tenant: `bench-${Date.now()}` };

try {
  const cases = Array.from({ length: CASES }, (_, index) => caseAt(index));
  await host.get(TestSets).save(caller, NAME, cases);
  await host.get(Services).saveDraft(caller, NAME, { spec: { model: SERVICE_MODEL } });
  await host.get(Gates).save(caller, NAME, { rules: [{ testSet: NAME, kind: 'threshold', min: 0.8 }] });
  const { id, specHash } = await host.get(Runs).start(caller, NAME, { testSet: NAME, concurrency: 200 });
  await host.get(Runs).wait(caller, id);

  await timed('Deciding alone', () => host.get(Gates).decide(caller, NAME, {}));
  await timed('Publishing', () => host.get(Publishing).publish(caller, NAME, { specHash }));
  for (const texts of ['none', 'permitted'] as const) {
    const file = await timed(`Exporting, texts=${texts}`, async () =>
      text((await host.get(EvidenceFiles).export(caller, NAME, 1, { texts })).body),
    );
    const megabytes = (Buffer.byteLength(file) / 1e6).toFixed(1);
    const { status } = await timed(`Verifying those ${megabytes} MB`, () => verifyEvidence(JSON.parse(file)));
    if (status === 'invalid') throw new Error('The file did not verify.');
  }
} finally {
  await host.close();
  await provider.close();
}

async function timed<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  console.log(`${name}: ${((performance.now() - start) / 1000).toFixed(2)} s`);
  return result;
}
