import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { IdentityProvider } from './identity-provider.ts';

test.each([
  ['client_secret_post', { inBody: 'secret', inHeader: undefined }],
  ['client_secret_basic', { inBody: null, inHeader: `Basic ${btoa('client:secret')}` }],
])('with %s the secret is sent in that way alone', async (clientAuthentication, expected) => {
  let sent;
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      sent = { inBody: new URLSearchParams(body).get('client_secret'), inHeader: request.headers.authorization };
      response.writeHead(body ? 400 : 200, { 'content-type': 'application/json' });
      response.end(JSON.stringify(body ? { error: 'invalid_grant' } : { issuer, token_endpoint: issuer }));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;

  const settings = { issuer, clientId: 'client', clientSecret: 'secret', clientAuthentication };
  const finished = new IdentityProvider(settings, issuer).finish('?code=c', { pkceCodeVerifier: 'v' });
  await expect(finished).rejects.toMatchObject({ error: 'invalid_grant' });
  server.close();
  expect(sent).toEqual(expected);
});
