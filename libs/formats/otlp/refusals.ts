import { EtterprovError } from '#contracts';
import type { MessageParams } from '#i18n';

/** A few bytes can stand for an object, so the size alone does not bound the memory. Real exports stay far below. */
export const MOST_FIELDS = 2_000_000;

type Problem = 'protobuf' | 'json' | 'gzip' | 'list' | 'value' | 'too-deep' | 'id' | 'no-ids' | 'other-kind';

export function malformed(problem: Problem, params?: MessageParams): EtterprovError {
  return new EtterprovError('invalid-request', {}, [{ code: `otlp.malformed.${problem}`, params }]);
}

export function tooManyFields(): EtterprovError {
  return new EtterprovError('limit-exceeded', { limit: 'otlpFields', max: MOST_FIELDS });
}
