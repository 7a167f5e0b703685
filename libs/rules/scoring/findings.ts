import type { Finding } from '#contracts';
import type { Message, MessageCode, MessageParams } from '#i18n';
import type { Hit } from './reading/reading.ts';
import { cut, excerpt } from './text.ts';

const LONGEST_MARK = 600;

export const PASSED: Finding = { status: 'scored', value: 1, passed: true };
export const PENDING: Finding = { status: 'pending' };

export function notPassed(reason: Message, value = 0): Finding {
  return { status: 'scored', value, passed: false, reason };
}

export function missing(reason: Message): Finding {
  return { status: 'missing', reason };
}

export function measured(value: number): Finding {
  return { status: 'scored', value };
}

export function problem(path: string, code: MessageCode, params?: MessageParams): Message {
  return { code, ...(params && { params }), at: { path } };
}

/** Thrown for an expectation that cannot be checked, whatever the answer. */
export class Uncheckable extends Error {
  readonly reason: Message;

  constructor(code: MessageCode, params?: MessageParams) {
    super(code);
    this.reason = { code, params };
  }
}

export function problemsOf(path: string, prepare: () => unknown): Message[] {
  try {
    prepare();
    return [];
  } catch (error) {
    if (error instanceof Uncheckable) return [{ ...error.reason, at: { path } }];
    throw error;
  }
}

/** A failure that points to its place. `isOutput` is false for a text that a user sees beside the output. */
export function failedAt(text: string, hit: Hit, code: MessageCode, params: MessageParams, isOutput = true): Finding {
  const { start, end, words } = hit;
  return {
    ...notPassed({ code, params: { ...params, found: excerpt(words) } }),
    found: { text: cut(text.slice(start, end), LONGEST_MARK), ...(isOutput && { start }) },
  };
}
