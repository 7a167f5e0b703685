import type { MessageCode } from '#i18n';

type ActionIn<Code> = Code extends `${string}.audit-actions.${infer Action}` ? Action : never;

/** An action exists once it has its wording: a key under `audit-actions`, at the top of any catalogue file. */
export type AuditAction = ActionIn<MessageCode>;
