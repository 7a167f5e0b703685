import { z } from 'zod';
import { Answer, Passage, ToolEvent } from './answers.ts';
import { Input } from './cases.ts';
import { ModelCall, TokenUsage } from './models.ts';
import { JsonObject } from './names.ts';
import { Pause, Reply } from './pauses.ts';

const Said = z.object({ input: Input.optional(), reply: Reply.optional() });

const Envelope = z.object({
  protocol: z.literal(1),
  revision: z.string(),
  purpose: z.literal('testing'),
  tenant: z.string(),
  service: z.string(),
  environment: z.string(),
  run: z.string(),
  attempt: z.string(),
  session: z.string(),
  step: z.int(),
  timeoutSeconds: z.number(),
  context: z.unknown().optional(),
});

/** What a remote service is sent. It may ignore the fields that it does not know. */
export const RemoteRequest = z.discriminatedUnion('phase', [
  Envelope.extend({ phase: z.enum(['setup', 'cleanup']), parameters: JsonObject }),
  Envelope.extend({
    phase: z.literal('step'),
    ...Said.shape,
    history: z.array(Said.extend({ answer: Answer })),
    language: z.string().optional(),
  }),
]);
export type RemoteRequest = z.infer<typeof RemoteRequest>;

/** Null reads as absent, since most languages write it so. Unknown fields are refused, so that a typo is noticed. */
function written<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const withoutNulls = (value: unknown): unknown =>
    JsonObject.safeParse(value).success
      ? Object.fromEntries(Object.entries(value as JsonObject).filter(([, each]) => each !== null))
      : value;
  return z.preprocess(withoutNulls, z.strictObject(shape));
}

const RemoteAnswer = written({
  ...Answer.shape,
  sources: z.array(z.union([z.string(), written(Passage.shape)])).optional(),
  pause: written(Pause.shape).optional(),
  tools: z.array(written(ToolEvent.shape)).optional(),
});

const RemoteUsage = written(TokenUsage.shape).optional();

export const RemoteCalls = z.array(written({ ...ModelCall.shape, usage: RemoteUsage, cutOff: RemoteUsage }));

export const RemoteReply = written({
  revision: z.string(),
  answer: z.preprocess((answer) => (typeof answer === 'string' ? { text: answer } : answer), RemoteAnswer).optional(),
  context: z.unknown().optional(),
  modelCalls: RemoteCalls.optional(),
  error: z.string().optional(),
});
export type RemoteReply = z.infer<typeof RemoteReply>;
