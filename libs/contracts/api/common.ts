import { z } from 'zod';

export const Id = z.uuid();

export const Timestamp = z.iso.datetime();

/** A time that a user gives, in any zone. */
export const Moment = z.iso.datetime({ offset: true }).regex(/^[1-9]/);

export const Reason = z.object({
  code: z.string().describe('Stable: branch on this, not on the message.'),
  message: z.string().describe("In the request's language."),
  at: z
    .object({
      line: z.int(),
      row: z.int(),
      column: z.string(),
      case: z.string(),
      path: z.string(),
      setup: z.boolean(),
      step: z.int(),
      cleanup: z.boolean(),
    })
    .partial()
    .optional(),
});
export type Reason = z.infer<typeof Reason>;

/** RFC 9457. */
export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string(),
    code: z.string(),
    reasons: z.array(Reason),
    permission: z.string().optional().describe('The one that the caller lacks, which the title gives in words.'),
  })
  .meta({ id: 'Problem' });
export type Problem = z.infer<typeof Problem>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** A number counted from 1, small enough for an integer column. */
export const Ordinal = z.int().min(1).max(999_999_999);

/** In a query, it comes as a text. */
export const QueryFlag = z.union([z.boolean(), z.stringbool()]);

/** Keeps one editor from overwriting another. Without it, the last save stands. */
export const BasedOn = z.int().min(0).max(999_999_999).optional();

/** A place in a list that is ordered by a counter. */
export const NumberCursor = z.string().regex(/^\d{1,9}$/);

export const PageQuery = z.strictObject({
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(50),
});
