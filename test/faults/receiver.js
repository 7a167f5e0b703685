import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';

/** Takes each tenant's webhooks at a path of its own, and writes down what it accepts. */
export class Receiver {
  secret = `whsec_${randomBytes(32).toString('base64')}`;
  deliveries = [];
  /** While this holds, it is slow enough for faults to meet a try, and refuses some first tries. */
  isTroubled = true;
  #seen = new Set();

  constructor(random) {
    this.random = random;
  }

  async start() {
    const server = createServer(
      (request, response) => void this.take(request, response).catch(() => response.destroy()),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${server.address().port}`;
  }

  async take(request, response) {
    const body = await text(request);
    const id = request.headers['webhook-id'];
    const isFirst = !this.#seen.has(id);
    this.#seen.add(id);
    if (this.isTroubled) await setTimeout(100);
    if (this.isTroubled && isFirst && this.random.chance(0.15)) return response.writeHead(503).end();
    const { type, data } = JSON.parse(body);
    const event = `${data.tenant} ${type} ${data.run ?? data.alarm ?? `${data.service} ${data.version}`}`;
    this.deliveries.push({ id, event, to: request.url.slice(1), isSigned: this.verifies(body, request.headers) });
    response.end();
  }

  verifies(body, headers) {
    try {
      return Boolean(new Webhook(this.secret).verify(body, headers));
    } catch {
      return false;
    }
  }
}
