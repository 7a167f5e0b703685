import { DiscoveryService } from '@nestjs/core';
import type { z } from 'zod';
import type {
  Answer,
  AnswerForm,
  Input,
  JsonObject,
  ModelCall,
  Phase,
  Reply,
  Stop,
  ToolEvent,
  Wording,
} from '#contracts';
import type { Message } from '#i18n';

/** Marks a provider, in any module of the host, as a `ServiceKind`. */
export const RegisterServiceKind = DiscoveryService.createDecorator<void>();

/** A way to build a service from a spec. A spec names its kind in `kind`. */
export interface ServiceKind<Spec = unknown, Context = unknown> {
  readonly name: string;
  readonly spec: z.ZodType<Spec>;
  /** For the portal: what it is called, what exactly is tested, and labels for the spec's fields. */
  readonly wording?: { title: Wording; description: Wording; fields?: Record<string, Wording> };
  /** For the portal: the spec's schema with the choices that are open to a tenant, or nothing where none is. */
  offer?(tenant: string): z.ZodType | undefined;
  describe(spec: Spec, tenant: string): ServiceDescription | Promise<ServiceDescription>;
  /** For the model matrix: the same spec with `model` in place of another, and nothing left to fall back on for it. */
  withModel?(spec: Spec, model: string, inPlaceOf: string): Spec;
  /** Prepares an attempt, from the case's `setup`. What it returns is the task's `context`, and is never stored. */
  setup?(spec: Spec, parameters: JsonObject, task: Task<undefined>): Context | Promise<Context>;
  /** Answers one step of a case. */
  invoke(spec: Spec, request: ServiceRequest, task: Task<Context>): string | Answer | Promise<string | Answer>;
  /** Runs after every attempt that was begun, however it ended. There is no context where the setup gave none. */
  cleanup?(spec: Spec, parameters: JsonObject, task: Task<Context | undefined>): void | Promise<void>;
  /** For `etterprov doctor`: throws where a run would not reach the service. It must change nothing. */
  probe?(spec: Spec, task: Task<undefined>): void | Promise<void>;
}

export interface ServiceDescription {
  /** Every model that it may answer with. An empty list declares that it has none. */
  models: string[];
  /** Part of the spec hash, as is `texts`. */
  revisions?: { code?: string; data?: string };
  /** What the spec refers to without holding it, such as a shared prompt. */
  texts?: Record<string, string>;
  /** Names of the shared prompts, tools and sources that it is built from. The overview scores each. */
  buildingBlocks?: string[];
  /** Whether an attempt may be made twice. Say so only of a service without side effects. */
  replaySafe?: boolean;
  /** The most attempts at once that it can take from one evaluation. 8 by default. A run's own `concurrency` outranks it. */
  concurrency?: number;
  /** Text by default. */
  form?: AnswerForm;
  /** 60 for setup and cleanup and 300 for each step by default. Null where it keeps its own and obeys the signal. */
  timeoutSeconds?: Partial<Record<Phase, number | null>>;
  /** The environments that it can be run in. All by default. */
  environments?: string[];
  /** Why this spec cannot run. */
  problems?: (string | Message)[];
}

/** Never holds what the case expects. */
export interface ServiceRequest {
  /** A message. Absent where the step replies to a pause. */
  input?: Input;
  /** To the pause that the last answer in `history` ended in. */
  reply?: Reply;
  /** The earlier steps of this session. */
  history: { input?: Input; reply?: Reply; answer: Answer }[];
  language?: string;
}

export interface Task<Context = unknown> {
  /** Lets a host keep this work out of its statistics, inboxes and archives. */
  purpose: 'testing';
  tenant: string;
  actor: string;
  service: string;
  environment: string;
  run: string;
  /** The same for every step of an attempt, and if the attempt is made again. */
  attempt: string;
  /** New for each attempt, each time it is made, and for each step with `newSession`. */
  session: string;
  /** Counted from 1 through the whole attempt, and 0 in setup and cleanup. */
  step: number;
  context: Context;
  signal: AbortSignal;
  /** Every model call must be reported: it is metered, and its model is kept from judging. */
  reportCall(call: ModelCall): void;
  /** Time that the step spent waiting for its turn. `maxSeconds` leaves it out. */
  reportWait(ms: number): void;
  /** Keeps a credential out of all that is stored of the attempt. */
  redact(secret: string): void;
}

/** The setup of a service that has none. A case that counts on one would test something else than it says. */
export function noSetup(parameters: JsonObject): undefined {
  if (Object.keys(parameters).length > 0) throw new ServiceFailure({ code: 'runs.error.no-setup' });
}

/** A failure of a built-in kind, which knows more about it than a message. */
export class ServiceFailure extends Error {
  constructor(
    readonly reason: Message,
    /** `untouched` where nothing of the attempt has reached the service, so that making it later repeats nothing. */
    readonly effect: { stop?: Stop; untouched?: boolean } = {},
    /** The calls that the step had made by then. */
    readonly tools?: ToolEvent[],
  ) {
    super(reason.code);
  }
}
