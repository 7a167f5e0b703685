import { explain, type Language, type Message, type MessageParams } from '#i18n';
import type { Limits } from './limits.ts';

const STATUS_BY_CODE = {
  'invalid-request': 400,
  'not-signed-in': 401,
  'wrong-tenant': 403,
  'permission-needed': 403,
  'gated-cases': 403,
  'gated-rubric': 403,
  'other-site': 403,
  'not-found': 404,
  'worker-only': 404,
  'service-not-found': 404,
  'spec-not-found': 404,
  'test-set-not-found': 404,
  'case-not-found': 404,
  'rubric-not-found': 404,
  'run-not-found': 404,
  'evaluation-not-found': 404,
  'version-not-found': 404,
  'version-not-withdrawn': 404,
  'optimisation-not-found': 404,
  'matrix-not-found': 404,
  'proposal-not-found': 404,
  'task-not-found': 404,
  'document-not-found': 404,
  'alarm-not-found': 404,
  'live-answer-not-found': 404,
  'no-watch': 409,
  'no-schedule': 409,
  'already-acknowledged': 409,
  'invalid-watch': 422,
  overloaded: 429,
  'proposal-needs-edit': 409,
  'task-under-way': 409,
  'cannot-propose': 422,
  'unreadable-document': 422,
  'estimate-changed': 409,
  'not-awaiting-release': 409,
  'release-needs-reason': 409,
  'already-continued': 409,
  'edited-meanwhile': 409,
  'drops-work': 409,
  'gate-not-passed': 409,
  'name-in-use': 409,
  'idempotency-conflict': 409,
  'already-done': 409,
  'perhaps-done': 409,
  'no-baseline': 409,
  'release-conflict': 409,
  'results-changed': 409,
  'review-moved-on': 409,
  'run-not-completed': 409,
  'nothing-to-derive': 409,
  'run-under-way': 409,
  'texts-erased': 409,
  'run-not-final': 409,
  'cannot-call': 409,
  'score-too-late': 409,
  'score-conflict': 409,
  'defined-in-code': 409,
  'service-archived': 409,
  'test-set-archived': 409,
  'test-set-in-gate': 409,
  'optimisation-under-way': 409,
  'no-proposal': 409,
  'already-decided': 409,
  'not-shown-better': 409,
  'draft-changed': 409,
  'limit-exceeded': 413,
  'file-expected': 415,
  'otlp-expected': 415,
  'invalid-test-set': 422,
  'invalid-ticket': 422,
  'invalid-labels': 422,
  'invalid-spec': 422,
  'invalid-gate': 422,
  'invalid-rubric': 422,
  'cannot-try': 422,
  'above-ceiling': 422,
  'cannot-run': 422,
  'cannot-optimise': 422,
  'cannot-publish': 422,
  'invalid-configuration': 500,
  'invalid-defined-test-set': 500,
  'folder-in-use': 500,
  'schema-newer': 500,
  'schema-behind': 500,
  'cannot-copy': 500,
  internal: 500,
  'database-unavailable': 503,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

/** A refusal that a user can act on. It is put into words at the edge, in the user's language. */
export class EtterprovError extends Error {
  override readonly name = 'EtterprovError';

  constructor(
    readonly code: ErrorCode,
    readonly params: MessageParams = {},
    readonly reasons: Message[] = [],
    /** Further members of the problem document. */
    readonly details: object = {},
  ) {
    super();
    this.message = this.explain('en');
  }

  get status(): number {
    return STATUS_BY_CODE[this.code];
  }

  get summary(): Message {
    return { code: `errors.${this.code}`, params: this.params };
  }

  /** The summary, then each reason on a line of its own. */
  explain(language: Language): string {
    return [this.summary, ...this.reasons].map((message) => explain(language, message)).join('\n- ');
  }
}

/** Whether the error is the caller's, so that trying again would not help. */
export function isRefusal(error: unknown): error is EtterprovError {
  return error instanceof EtterprovError && error.status < 500;
}

export function enforceLimit(limits: Limits, limit: keyof Limits, amount: number): void {
  if (amount > limits[limit]) throw new EtterprovError('limit-exceeded', { limit, max: limits[limit] });
}
