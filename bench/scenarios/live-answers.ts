import assert from 'node:assert/strict';
import type { TakenAnswers, WatchHistory, WatchView } from '#contracts';
import { sum } from '#rules';
import type { Api } from '../api.ts';
import type { Scenario } from '../bench.ts';
import { milliseconds, peakKiBOf, until } from '../measure.ts';
import { count, type Row } from '../report.ts';
import { withServer } from '../server.ts';
import { SERVICE } from '../workload.ts';

const WATCH = `/services/${SERVICE}/watch`;
const EXPECTED = { figures: true, personalData: false, maxLix: 60 };
const [SENDERS, TARGET_A_SECOND] = [8, 5000];
const PASSAGE = 'Du kan klage på vedtaket. Fristen er 3 uker fra du fikk det, og klagen sendes til oss. '.repeat(12);

/** A running server takes in live answers over HTTP, and scores 5% of them meanwhile. */
export const liveAnswers: Scenario = (bench) =>
  bench.eachStore((store) =>
    withServer(bench, store, async (api, pid) => {
      const [many, single] = [bench.size(300_000), bench.size(10_000)];
      const setShare = (share: number): Promise<unknown> =>
        api.send(WATCH, { live: { share, min: 0.9, expected: EXPECTED } }, 'PUT');
      const sender = new Sender(api);
      await setShare(0.05);
      // The heap takes some 200,000 answers to reach its usual size.
      await sender.send(many, 100);
      const peakAtFirst = peakKiBOf(pid) / 1024;
      const ours = await sender.send(many, 100);
      const peak = peakKiBOf(pid) / 1024;
      const oneByOne = await sender.send(single, 1);
      await until(async () => (await api.get<WatchView>(WATCH)).waiting === 0);
      const { live } = await api.get<WatchHistory>(`${WATCH}/history`);
      assert.equal(sum(live.map(({ pass }) => pass.n)), sender.kept);
      await setShare(0);
      const against = { name: 'none kept', value: await sender.send(many, 100) };

      const work = `${count(many)} live answers, 100 in a request`;
      const isServer = 'url' in store.location;
      return [
        { work, unit: 's', ours, atMost: isServer ? many / TARGET_A_SECOND : undefined },
        { work, unit: 's', ours, against },
        { work: `${count(single)} live answers, one in a request`, unit: 's', ours: oneByOne },
        {
          work: `Peak memory after ${count(2 * many)} live answers`,
          unit: 'MiB',
          ours: peak,
          against: { name: count(many), value: peakAtFirst },
          atMost: 1.2,
        },
      ] satisfies Row[];
    }),
  );

class Sender {
  kept = 0;
  private sent = 0;

  constructor(private readonly api: Api) {}

  /** Gives the seconds that it took. */
  async send(answers: number, inRequest: number): Promise<number> {
    const end = this.sent + answers;
    const keepSending = async (): Promise<void> => {
      while (this.sent < end) {
        const body = { answers: Array.from({ length: inRequest }, () => answerOf(this.sent++)) };
        const { kept } = await this.api.send<TakenAnswers>(`/services/${SERVICE}/live-answers`, body);
        this.kept += kept;
      }
    };
    return (await milliseconds(() => Promise.all(Array.from({ length: SENDERS }, keepSending)))) / 1000;
  }
}

/** About 1.4 kB. One in ten has a telephone number to mask, and one in 25 fails. */
function answerOf(id: number): object {
  return {
    id,
    input: `Hvor lang er klagefristen i sak ${id}?${id % 10 === 0 ? ' Ring meg på 998 87 766.' : ''}`,
    output: `Fristen er ${id % 25 === 0 ? 6 : 3} uker fra du fikk vedtaket. Du sender klagen til oss.`,
    sources: [{ id: 'klage', text: PASSAGE }],
  };
}
