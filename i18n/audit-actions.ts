import { en } from './en/index.ts';
import type { Language, MessageCode } from './message.ts';
import { translate } from './translator.ts';

type ActionIn<Code> = Code extends `${string}.audit-actions.${infer Action}` ? Action : never;

/** An action exists once it has its wording: a key under `audit-actions`, at the top of any catalogue file. */
export type AuditAction = ActionIn<MessageCode>;

const CODES = new Map(
  Object.entries(en).flatMap(([file, catalogue]) =>
    Object.keys('audit-actions' in catalogue ? catalogue['audit-actions'] : {}).map(
      (action) => [action, `${file}.audit-actions.${action}` as MessageCode] as const,
    ),
  ),
);

export const AUDIT_ACTIONS = [...CODES.keys()];

/** A log outlives the version that wrote it, so an action that has no wording goes by its name. */
export function describeAction(language: Language, action: string): string {
  const code = CODES.get(action);
  return code ? translate(language, code) : action;
}
