import { Answer, type JsonObject, type ModelCall, type RemoteReply, type RemoteRequest } from '#contracts';

type StepRequest = Extract<RemoteRequest, { phase: 'step' }>;

export type CapabilityRequest = Pick<StepRequest, 'input' | 'reply' | 'history' | 'language'>;

/** The part of an in-process `Task` that holds in another process too, so that one capability can serve as both. */
export interface CapabilityTask<Context = unknown> extends Pick<
  RemoteRequest,
  'purpose' | 'tenant' | 'service' | 'environment' | 'run' | 'attempt' | 'session' | 'step'
> {
  context: Context;
  /** Aborts when the caller has given up. */
  signal: AbortSignal;
  reportCall(call: ModelCall): void;
}

export interface Capability<Context = unknown> {
  /** Of the code and data that are running. */
  readonly revision: string;
  /** What it returns comes back as the task's `context`, by way of JSON. */
  setup?(parameters: JsonObject, task: CapabilityTask<undefined>): Context | Promise<Context>;
  invoke(request: CapabilityRequest, task: CapabilityTask<Context>): string | Answer | Promise<string | Answer>;
  cleanup?(parameters: JsonObject, task: CapabilityTask<Context | undefined>): void | Promise<void>;
}

/** Does the work of one phase. */
export async function perform(
  capability: Capability,
  request: RemoteRequest,
  task: CapabilityTask,
): Promise<Partial<RemoteReply>> {
  switch (request.phase) {
    case 'setup':
      return { context: await capability.setup?.(request.parameters, { ...task, context: undefined }) };
    case 'step': {
      const { input, reply, history, language } = request;
      const answer = await capability.invoke({ input, reply, history, language }, task);
      return { answer: typeof answer === 'string' ? { text: answer } : Answer.parse(answer) };
    }
    case 'cleanup':
      await capability.cleanup?.(request.parameters, task);
      return {};
  }
}
