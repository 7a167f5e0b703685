import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { FakeProvider, judgeReply } from '#testing';

export const SERVICE_MODEL = 'gpt-6-luna';
export const JUDGE_MODEL = 'claude-sonnet-5-6';
export const PRICES = { answers: { input: 10, output: 80 }, judges: { input: 30, output: 150 } };

/** `billed` where the caller cannot know that it cost nothing. */
const PROVIDER_FAULTS = {
  429: [{ error: 'rate-limit' }, { error: 'rate-limit', retryAfterSeconds: 1 }],
  '5xx': [{ error: 'server-error' }, { error: 'overloaded' }, { raw: { status: 502, body: '<h1>Bad gateway</h1>' } }],
  garbage: [
    { raw: { status: 200, body: '{"id":' }, billed: true },
    { raw: { status: 200, body: '<html>\u0000' }, billed: true },
    { raw: { status: 200, body: '[]' }, billed: true },
  ],
  stall: [
    { stall: true, billed: true },
    { stall: 'body', billed: true },
  ],
};

/** All but a 429 come after the side effect. */
const REMOTE_FAULTS = {
  429: (response) => response.writeHead(429).end(),
  '5xx': (response) => response.writeHead(503).end(),
  garbage: (response) => response.writeHead(200).end('{"revision":'),
  stall: () => {},
};

const processOf = ({ authorization }) => authorization.replace('Bearer key-of-', '');

/**
 * A model provider and a remote service with side effects, which write down all that they are asked. Each reply carries
 * its call's number, so the stored texts show which calls were kept.
 */
export class FarEnds {
  /** What may have cost money. A call with `usage` got a good reply. */
  calls = [];
  /** What the remote service acted on. */
  effects = [];
  bursts = [];

  constructor(random) {
    this.random = random;
  }

  async start() {
    this.provider = await FakeProvider.start((request) => this.complete(request), { record: false });
    const remote = createServer((incoming, response) => {
      json(incoming).then(
        (request) => this.act(request, processOf(incoming.headers), response),
        () => response.destroy(),
      );
    });
    await once(remote.listen(0, '127.0.0.1'), 'listening');
    this.remoteUrl = `http://127.0.0.1:${remote.address().port}`;
  }

  /** Spoils the next requests to `target`: `answers`, `judges` or `remote`. Its `hits` says how many it has met. */
  spoil(kind, target, count) {
    const burst = { kind, target, count, hits: 0 };
    this.bursts.push(burst);
    return burst;
  }

  faultFor(target) {
    const burst = this.bursts.find((each) => each.target === target && each.hits < each.count);
    if (burst) burst.hits++;
    return burst?.kind;
  }

  bill(call, isGood) {
    const usage = isGood ? { input: this.random.between(10, 999), output: this.random.between(10, 999) } : undefined;
    const id = this.calls.length + 1;
    this.calls.push({ ...call, id, at: Date.now(), usage });
    return { usage, mark: `call-${id}-end` };
  }

  complete(request) {
    const verdict = request.input.includes('is-wrong') ? 'fail' : 'pass';
    // The watch's calls are not billed, and are slow enough for a fault to meet them.
    if (request.input.includes('watched'))
      return { text: judgeReply(request, () => verdict) ?? request.input, delayMs: 400 };
    const purpose = request.model === JUDGE_MODEL ? 'judges' : 'answers';
    const [, job, slot] = (purpose === 'judges' ? /answer (job\d+) (\S+)/ : /(job\d+) (\S+)/).exec(request.input);
    const call = { job, slot, purpose, process: processOf(request.headers) };
    const fault = this.faultFor(purpose);
    if (fault) {
      const reply = this.random.pick(PROVIDER_FAULTS[fault]);
      if (reply.billed) this.bill(call, false);
      return reply;
    }
    const { usage, mark } = this.bill(call, true);
    const text = judgeReply(request, () => ({ verdict, explanation: mark })) ?? `answer ${request.input} ${mark}`;
    return { text, usage, delayMs: this.random.between(100, 500) };
  }

  async act({ attempt, phase, step, input, parameters }, process, response) {
    const [job, name, ...rest] = (input ?? parameters.for).split(' ');
    const fault = this.faultFor('remote');
    if (fault !== '429') this.effects.push({ job, case: name, attempt, phase, step });
    if (fault) return REMOTE_FAULTS[fault](response);

    const reply = { revision: '1' };
    if (phase === 'step') {
      const slot = `${name}/${attempt.split('-').at(-1)}`;
      const { usage, mark } = this.bill({ job, slot, purpose: 'answers', process }, true);
      reply.answer = ['answer', job, slot, ...rest, mark].join(' ');
      reply.modelCalls = [{ model: SERVICE_MODEL, servedModel: SERVICE_MODEL, usage }];
    }
    await setTimeout(this.random.between(50, 300));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  }
}
