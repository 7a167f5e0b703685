import type { JsonObject, ModelCall, ModelParameters } from '#contracts';
import type { Message } from '#i18n';
import type { ToolCall, ToolDefinition, ToolRound } from './tools.ts';

export type Turn = { role: 'user' | 'assistant'; content: string } | ToolRound;

export interface CompletionRequest {
  /** The name that the model is configured under. */
  model: string;
  instructions?: string;
  messages: Turn[];
  /** Offered to the model, and never forced on it. */
  tools?: ToolDefinition[];
  parameters?: ModelParameters;
  /** Asks for an answer in JSON. The answer still comes back as text, unchecked. */
  json?: { name: string; schema?: JsonObject };
  /** Whose share of the connection the call takes. */
  tenant?: string;
  /** Told the time beside the try that answered: queues, earlier tries, and the check for a cut prompt. */
  onWait?: (ms: number) => void;
  signal: AbortSignal;
}

/** Those up to `rate-limited` stop a run, since every later call would fail in the same way. */
export type ModelFailure =
  | 'bad-key'
  | 'network-refused'
  | 'proxy-refused'
  | 'sign-in-refused'
  | 'needs-azure-identity'
  | 'unknown-model'
  | 'quota-spent'
  | 'rate-limited'
  | 'unavailable'
  | 'timed-out'
  | 'rejected'
  | 'prompt-cut'
  | 'truncated'
  | 'too-large'
  | 'unexpected-ending'
  | 'aborted';

/** The model is waiting for these calls, and has not answered yet. */
export interface WantedTools {
  calls: ToolCall[];
  verbatim?: ToolRound['verbatim'];
}

export type Ending =
  /** There is no `wanted` unless the request offered tools, and no `rawText` unless reasoning was taken out of it. */
  | {
      ending: 'answered';
      text: string;
      reasoning?: string;
      rawText?: string;
      servedModel: string;
      wanted?: WantedTools;
    }
  /**
   * A refusal or a filter. `rawText` is what came before a filter broke in, which is no answer. There is no
   * `servedModel` where the prompt was blocked before it reached a model.
   */
  | { ending: 'refused'; text: string; rawText?: string; servedModel?: string }
  /** `text` is what came of a reply that was cut short, had a cut prompt or ended in a way not known. It is no answer. */
  | { ending: 'failed'; failure: ModelFailure; reason: Message; text?: string };

/** `calls` holds every try that may have been billed. */
export type Completion = { calls: ModelCall[] } & Ending;
