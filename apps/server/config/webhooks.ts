import type { Settings } from '#contracts';
import type { Message } from '#i18n';
import { type Environment, keyIn, mapValues, ownProxy, problemsWithVariables } from './keys.ts';
import type { Config, LenientConfig } from './schema.ts';

export function problemsWithWebhookKeys({ webhooks }: LenientConfig, variables: Environment): Message[] {
  return Object.entries(webhooks).flatMap(([name, entry]) =>
    problemsWithVariables(entry, variables, ['webhooks', name]),
  );
}

export function withWebhookKeys({ webhooks }: Config, variables: Environment): Settings['webhooks'] {
  return mapValues(webhooks, ({ urlEnv, secretEnv, proxyEnv, ...webhook }) => ({
    ...webhook,
    ...ownProxy(variables, proxyEnv),
    url: keyIn(variables, urlEnv) ?? '',
    secret: keyIn(variables, secretEnv),
  }));
}
