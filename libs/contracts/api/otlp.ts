import { z } from 'zod';

export const OTLP_TYPES = { protobuf: 'application/x-protobuf', json: 'application/json' } as const;

export const OtlpStatus = z.object({ code: z.int().describe("gRPC's."), message: z.string() });

/** In JSON. `count` is the signal's name for how much was rejected. */
export const otlpReplyWith = (count: string): z.ZodType =>
  z.object({
    partialSuccess: z
      .object({ [count]: z.string(), errorMessage: z.string() })
      .optional()
      .describe('What was not taken, and why. It is not to be sent again.'),
  });
