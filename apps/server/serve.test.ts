import { keysIn } from './serve.ts';

test('the log is told of every configured key', () => {
  const settings = {
    connections: { first: { apiKey: 'provider' } },
    remoteServices: { faq: { environments: { test: { apiKey: 'remote' } } } },
    webhooks: { team: { url: 'address', secret: 'signing' } },
  };
  const keys = keysIn({ settings, apiKeys: [{ key: 'api' }], oidc: { sessionKey: 'session', clientSecret: 'client' } });
  expect(new Set(keys)).toEqual(new Set(['api', 'session', 'client', 'provider', 'remote', 'address', 'signing']));
});
