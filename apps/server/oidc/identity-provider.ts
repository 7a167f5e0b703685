import * as client from 'openid-client';
import { claimNames, valuesOf } from './grants.ts';
import type { OidcSettings } from './settings.ts';

/** What the answer from the provider is checked against. */
export interface Checks {
  pkceCodeVerifier: string;
  expectedState: string;
  expectedNonce: string;
}

/** The code flow with PKCE. */
export class IdentityProvider {
  private discovered?: client.Configuration;

  constructor(
    private readonly settings: OidcSettings,
    private readonly callbackUrl: string,
  ) {}

  async begin(): Promise<{ url: string; checks: Checks }> {
    const checks = {
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
      expectedState: client.randomState(),
      expectedNonce: client.randomNonce(),
    };
    const url = client.buildAuthorizationUrl(await this.configuration(), {
      redirect_uri: this.callbackUrl,
      scope: [...new Set(['openid', ...this.settings.scopes])].join(' '),
      code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
      state: checks.expectedState,
      nonce: checks.expectedNonce,
    });
    return { url: url.href, checks };
  }

  /** Gives the user's claims. The tokens are not kept. */
  async finish(query: string, checks: Checks): Promise<object> {
    const configuration = await this.configuration();
    const tokens = await client.authorizationCodeGrant(configuration, new URL(this.callbackUrl + query), checks);
    const claims = tokens.claims() as client.IDToken;

    const { grants, actorClaim } = this.settings;
    const lacksSome = [actorClaim, ...claimNames(grants)].some((name) => valuesOf(claims, name).length === 0);
    if (!lacksSome || !configuration.serverMetadata().userinfo_endpoint) return claims;
    return { ...(await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
  }

  /** Found at the first sign-in, so that the server starts and API keys work while the provider is down. */
  private async configuration(): Promise<client.Configuration> {
    const { clientId, clientSecret } = this.settings;
    const issuer = new URL(this.settings.issuer);
    const authentication = clientSecret ? client.ClientSecretBasic(clientSecret) : client.None();
    // The settings allow plain HTTP on loopback only.
    const execute = issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [];
    return (this.discovered ??= await client.discovery(issuer, clientId, undefined, authentication, { execute }));
  }
}
