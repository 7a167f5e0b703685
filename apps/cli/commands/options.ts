import { z } from 'zod';
import { check, Id, ImportOptions } from '#contracts';
import { LANGUAGES, type Message } from '#i18n';
import { DEFAULTS } from '../defaults.ts';
import { Failure } from '../failure.ts';

export const Text = z.string().min(1);

export const Flag = z.boolean().default(false);

const WholeNumber = z
  .string()
  .regex(/^-?\d{1,9}$/, 'input.must-be.int')
  .transform(Number);

export const Amount = WholeNumber.pipe(z.number().min(1));

export const PageSize = Amount.pipe(z.number().max(1000)).default(20);

export const Port = WholeNumber.pipe(z.number().min(0).max(65_535)).default(DEFAULTS.port);

export const LanguageOption = z.object({ lang: z.enum(LANGUAGES).optional() });

export const ReportOptions = z.object({ junit: z.string().optional(), markdown: z.string().optional() });
export type ReportOptions = z.infer<typeof ReportOptions>;

export const CommonOptions = LanguageOption.extend({
  config: Text.optional(),
  data: Text.optional(),
  databaseUrl: Text.optional(),
});

/** Refuses with every reason, each led by its option as it is typed. */
export function readOptions<Options>(schema: z.ZodType<Options>, given: unknown): Options {
  const options = check(schema, given);
  if (options.ok) return options.value;
  const flagOf = (name = ''): string => `--${name.replace(/\[.*/, '').replaceAll(/[A-Z]/g, '-$&').toLowerCase()}`;
  const reasons = options.reasons.map((reason): Message => {
    const path = flagOf(reason.at?.path);
    const isBadHash = path === '--spec-hash' && reason.code === 'input.invalid';
    return { ...reason, ...(isBadHash && { code: 'cli.usage.spec-hash' }), at: { path } };
  });
  throw new Failure({ code: 'cli.usage.invalid' }, reasons);
}

export function importOptions(given: unknown): ImportOptions {
  return readOptions(z.object(ImportOptions.shape), given);
}

export function readId(given = ''): string {
  if (!Id.safeParse(given).success) throw new Failure({ code: 'cli.usage.id', params: { id: given } });
  return given;
}
