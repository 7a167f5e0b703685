import type { Notice } from '#contracts';
import type { Language, Message } from '#i18n';
import { describeRule } from './describe.ts';

/** With the rule that it speaks of put into words. */
export function wordedNotice(language: Language, { message, rule }: Notice): Message {
  return rule ? { ...message, params: { ...message.params, rule: describeRule(language, rule) } } : message;
}
