import { setTimeout } from 'node:timers/promises';
import { SERVICE_MODEL } from './far-ends.js';
import { WATCHED } from './instances.js';
import { until } from './support.js';

const SERVICE = '/services/watched';
const CASES = ['a', 'b', 'c'].map((id) => ({ id, input: `watched ${id}`, expected: { contains: 'watched' } }));

/** A tenant whose published service is tested every few seconds, and sends live answers throughout. */
export class Watcher {
  /** The outcome that each acknowledged answer should get, by its id. */
  sent = {};

  constructor(users, random) {
    Object.assign(this, { users, random, api: (...request) => users.request(WATCHED, ...request) });
  }

  async setUp() {
    const { api } = this;
    const { specHash } = await api('PUT', `${SERVICE}/draft`, {
      spec: { model: SERVICE_MODEL, instructions: 'Svar.' },
    });
    await api('POST', '/test-sets/watched/versions?filename=cases.json', CASES);
    await api('PUT', `${SERVICE}/gate`, { rules: [{ testSet: 'watched', kind: 'threshold', min: 0.5 }] });
    await api('POST', `${SERVICE}/versions`, { specHash, override: { reason: 'A drill.' } });
    const live = { share: 1, min: 0.8, expected: { criteria: ['Er riktig'] } };
    await api('PUT', `${SERVICE}/watch`, { schedule: '*/4 * * * * *', live });
  }

  /** It ends with a fall, and waits for the schedule to come round once more. */
  async work() {
    const { api, users } = this;
    for (; !users.isLeaving; await setTimeout(1000)) await this.send(3, () => this.random.chance(0.05));
    await this.send(20, () => true);
    const last = new Date().toISOString();
    await until('the watch to catch up', async () => {
      const [{ waiting }, { tests }] = [
        await api('GET', `${SERVICE}/watch`),
        await api('GET', `${SERVICE}/watch/history`),
      ];
      return waiting === 0 && tests.at(-1)?.at > last;
    });
    await api('PUT', `${SERVICE}/watch`, {});
    await until('the last round to end', async () => !(await api('GET', `${SERVICE}/watch`)).isTesting);
  }

  /** A request whose reply is lost is sent again, as any client would. */
  async send(count, isWrong) {
    const first = Object.keys(this.sent).length;
    const answers = Array.from({ length: count }, (_, index) => ({
      id: `live${first + index}`,
      input: 'Frist?',
      output: `watched ${isWrong() ? 'is-wrong' : 'is-right'}`,
    }));
    await this.api('POST', `${SERVICE}/live-answers`, { answers });
    for (const { id, output } of answers) this.sent[id] = output.includes('is-wrong') ? 'failed' : 'passed';
  }
}
