import { randomBytes } from 'node:crypto';
import { allInput } from '#rules';
import type { Ending } from './completion.ts';
import { failed } from './failures.ts';
import type { Outcome } from './outcome.ts';
import type { Prompt } from './prompt.ts';
import type { Route } from './routes.ts';

/** Half of Ollama's least default context, which leaves room for a poor guess at a text's tokens. */
const ALWAYS_FITS = 2000;
/** About a token each: a few letters, or any other character. */
const PIECES = /[a-z]{1,4}|\S/giu;
/** Only their makers serve these, and reject a prompt that is too long. */
const CLOSED_MODELS = /claude|gemini|gpt-\d/i;
/** These reject it whatever the model. A dialect shows nothing, as a gateway may speak any. */
const VENDOR_HOSTS = /(^|\.)(api\.(openai\.com|anthropic\.com|mistral\.ai)|(openai|ai|cognitiveservices)\.azure\.com)$/;
const OLLAMA_PORT = '11434';

/** One token in any common vocabulary, and no less by a server's rule of thumb. */
const FILLER = ' blue';
/** More than the mark at the start of the second prompt can add. */
const LEAST_GROWTH = 32;
/** The least that every API allows. */
const FEWEST_OUTPUT_TOKENS = 16;

type Send = (prompt: Prompt) => Promise<Outcome>;
type Probe = (filler: number) => Promise<Outcome>;
type Watch = 'always' | 'in-doubt' | 'never';

interface Size {
  counted: number;
  guessed: number;
}

/**
 * Finds out whether one model's server cut a prompt without saying so. No count can show that by itself, so the prompt
 * is sent again with more text, and the count must grow. docs/adr/0017-cut-prompts.md has the reasons.
 */
export class CutPrompts {
  /** The most tokens, of a prompt and its answer, that have been shown to fit. */
  private readonly fits: Size = { counted: ALWAYS_FITS, guessed: ALWAYS_FITS };

  /** The latest instructions, which most calls share. */
  private instructions = { text: '', guessed: 0 };

  private readonly isAtOllamasPort: boolean;

  constructor(private readonly route: Route) {
    this.isAtOllamasPort = new URL(route.connection.baseUrl).port === OLLAMA_PORT;
  }

  /** The outcome's own ending, unless its prompt was cut or that could not be found out. */
  async endingOf(prompt: Prompt, outcome: Outcome, send: Send): Promise<Ending> {
    const { ending, call } = outcome;
    const watch = this.watchOver(outcome);
    const isReply = ending.ending !== 'failed' || ending.failure === 'truncated';
    if (watch === 'never' || !isReply || !call?.usage) return ending;
    const read = allInput(call.usage);
    const { output } = call.usage;
    const size = { counted: read + output, guessed: this.guessFor(prompt) + output };
    const isLargest = size.counted > this.fits.counted || size.guessed > this.fits.guessed;
    // A dropped turn lowers the count, so there only the guess tells, and it may be half of the truth.
    const mayLackTurns = prompt.messages.length > 1 && size.guessed > Math.max(ALWAYS_FITS, this.fits.counted / 2);
    if (watch === 'in-doubt' && !isLargest && !mayLackTurns && !isAtUsualLimit(read)) return ending;

    // The reply must have fitted too, or it pushed the prompt out. With a schema, Ollama counts thinking as input.
    const growth = Math.max(output, LEAST_GROWTH);
    const thinking = guessedTokens((ending.ending === 'answered' && ending.reasoning) || '');
    const probe: Probe = (filler) => sendBriefly(padded(prompt, filler), send);
    const found = await reaches(read + growth, Math.max(growth, thinking), call.servedModel, probe);
    if (found === false) {
      const cause = prompt.messages.length > 1 ? 'models.conversation-cut' : 'models.prompt-cut';
      return { ...failed(this.route, cause), ...(ending.text && { text: ending.text }) };
    }
    if (found !== true && !showsNoCutting(found, watch)) return found;
    this.fits.counted = Math.max(this.fits.counted, size.counted);
    this.fits.guessed = Math.max(this.fits.guessed, size.guessed);
    return ending;
  }

  private guessFor({ instructions: text = '', ...rest }: Prompt): number {
    if (text !== this.instructions.text) this.instructions = { text, guessed: guessedTokens(text) };
    return this.instructions.guessed + guessedTokens(textOf(rest));
  }

  private watchOver({ fingerprint = '', call }: Outcome): Watch {
    const { verifyPrompts, connection } = this.route;
    if (verifyPrompts !== undefined) return verifyPrompts ? 'always' : 'never';
    const served = call?.servedModel ?? '';
    const isOllama = /ollama/i.test(fingerprint + served + connection.host);
    if (isOllama || this.isAtOllamasPort) return 'always';
    return VENDOR_HOSTS.test(connection.host) || CLOSED_MODELS.test(served) ? 'never' : 'in-doubt';
  }
}

/**
 * Whether filler takes the server's count up to `target`, or the ending of a call that gave no count. A count that falls
 * short gets one more try with the difference added, since two calls may be counted differently, as behind a router.
 */
async function reaches(
  target: number,
  filler: number,
  servedModel: string | undefined,
  probe: Probe,
  tries = 2,
): Promise<boolean | Ending> {
  const { ending, call } = await probe(filler);
  if (!call?.usage) return ending;
  const short = Math.max(0, target - allInput(call.usage));
  // A fallback's count says nothing about the context of the model that answered.
  if (short === 0 && call.servedModel === servedModel) return true;
  return tries > 1 && reaches(target, filler + short + LEAST_GROWTH, servedModel, probe, tries - 1);
}

/** Some servers give an error where the token limit cuts a tool call or a model's thinking, so then the limit is lifted. */
async function sendBriefly(prompt: Prompt, send: Send): Promise<Outcome> {
  const brief = await send({ ...prompt, parameters: { ...prompt.parameters, maxOutputTokens: FEWEST_OUTPUT_TOKENS } });
  const { ending } = brief;
  if (ending.ending !== 'failed' || ending.reason.code === 'models.input-too-long') return brief;
  return ending.failure === 'rejected' || ending.failure === 'unavailable' ? send(prompt) : brief;
}

/** A server that rejects the longer prompt does not cut in silence. Not every server says that length was the cause. */
function showsNoCutting(ending: Ending, watch: Watch): boolean {
  if (ending.ending !== 'failed' || ending.failure === 'truncated') return true;
  return watch === 'always' ? ending.reason.code === 'models.input-too-long' : ending.failure === 'rejected';
}

function guessedTokens(text: string): number {
  return text.match(PIECES)?.length ?? 0;
}

function textOf({ messages, tools }: Prompt): string {
  const turns = messages.map((turn) => (turn.role === 'tools' ? JSON.stringify(turn.calls) : turn.content));
  return [tools ? JSON.stringify(tools) : '', ...turns].join('\n');
}

/** A cut leaves the whole context, or half of it and the few tokens that are always kept. */
function isAtUsualLimit(tokens: number): boolean {
  return tokens >= 1024 && tokens % 1024 < 8;
}

/**
 * The filler goes in the oldest turn, which is the first to be dropped. The random mark keeps the prompt out of any
 * cache, since some servers leave cached tokens out of their count.
 */
function padded(prompt: Prompt, tokens: number): Prompt {
  const oldest = prompt.messages.findIndex(({ role }) => role === 'user');
  const mark = `${randomBytes(4).toString('hex')} `;
  return {
    ...prompt,
    instructions: prompt.instructions && mark + prompt.instructions,
    messages: prompt.messages.map((turn, index) =>
      index === oldest && turn.role === 'user'
        ? { ...turn, content: mark + turn.content + FILLER.repeat(tokens) }
        : turn,
    ),
  };
}
