import { createHash } from 'node:crypto';
import type { Outcome } from './outcome.ts';
import type { Prompt } from './prompt.ts';
import type { Route } from './routes.ts';

/** Fewer characters than this are below any model's least length to cache. Above it, a mark that is too early is free. */
const SHORTEST = 2000;
/** Anthropic's, which is the shorter. Each hit renews it. */
const LIFETIME_MS = 300_000;
const MOST_PREFIXES = 1000;
/** Earlier ones cache by themselves, at no charge, and reject marks. */
const GPT_WITH_MARKS = /^gpt-(5\.[6-9]|[6-9])/;

type Send = (prompt: Prompt) => Promise<Outcome>;

interface Prefix {
  usedAt: number;
  state: 'seen' | 'being-written' | 'written';
}

/**
 * Marks one model's instructions and tools for its provider's cache. Writing costs a quarter more than plain input, so
 * only a prefix that comes again is written, and by one call: those beside it could not read it yet, and would each pay.
 */
export class PromptCache {
  /** The least recently used comes first. */
  private readonly prefixes = new Map<string, Prefix>();
  private isOn: boolean;

  constructor({ promptCache, model: { api, dialect, id } }: Route) {
    this.isOn = promptCache ?? (api === 'anthropic' || (dialect !== 'compatible' && GPT_WITH_MARKS.test(id)));
  }

  async send(tenant: string, prompt: Prompt, send: Send): Promise<Outcome> {
    const { instructions, tools, format } = prompt;
    if (!this.isOn || !instructions || instructions.length + JSON.stringify(tools ?? []).length < SHORTEST)
      return send(prompt);
    const key = createHash('sha256')
      .update(JSON.stringify([tenant, instructions, tools, format]))
      .digest('base64url');
    const prefix = this.use(key);
    const writes = prefix?.state === 'seen';
    if (writes) prefix.state = 'being-written';
    const outcome = await send({ ...prompt, cache: { key, marked: writes || prefix?.state === 'written' } });
    if (writes) prefix.state = outcome.call?.usage ? 'written' : 'seen';
    if (!isRejected(outcome)) return outcome;

    // Some gateways and deployments do not know the marks. A rejected call has cost nothing.
    const plain = await send(prompt);
    if (plain.call?.servedModel) this.isOn = false;
    return plain;
  }

  /** Gives nothing for a prefix that has not been sent lately. */
  private use(key: string): Prefix | undefined {
    const now = performance.now();
    const known = this.prefixes.get(key);
    const prefix = known && now - known.usedAt < LIFETIME_MS ? Object.assign(known, { usedAt: now }) : undefined;
    this.prefixes.delete(key);
    this.prefixes.set(key, prefix ?? { usedAt: now, state: 'seen' });
    const [oldest = ''] = this.prefixes.keys();
    if (this.prefixes.size > MOST_PREFIXES) this.prefixes.delete(oldest);
    return prefix;
  }
}

function isRejected({ ending, call }: Outcome): boolean {
  return !call && ending.ending === 'failed' && ending.reason.code === 'models.rejected';
}
