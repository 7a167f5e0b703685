import { hkdfSync } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';
import { EncryptJWT, jwtDecrypt } from 'jose';
import type { OidcSettings } from './settings.ts';

/** Browsers drop a larger cookie without a word. */
const MOST_BYTES = 4096;

interface Kind {
  name: string;
  seconds: number;
  sameSite: 'strict' | 'lax';
}

/** An encrypted cookie that any instance with the session key can read, and no script or other site. */
export class SealedCookie<Content extends object> {
  private readonly name: string;
  private readonly secure: boolean;
  private readonly key: Uint8Array;

  constructor(
    private readonly kind: Kind,
    { sessionKey, publicUrl, issuer }: OidcSettings,
  ) {
    this.secure = new URL(publicUrl).protocol === 'https:';
    this.name = this.secure ? `__Host-${kind.name}` : kind.name;
    // A key for each kind and issuer, so that no cookie can stand in for another.
    this.key = new Uint8Array(hkdfSync('sha256', sessionKey, issuer, kind.name, 32));
  }

  /** Nothing where it is absent, changed or too old. */
  async read({ headers }: Pick<IncomingMessage, 'headers'>): Promise<Content | undefined> {
    const sealed = parseCookie(headers.cookie ?? '')[this.name];
    const opened = sealed ? await jwtDecrypt<{ content: Content }>(sealed, this.key).catch(() => undefined) : undefined;
    return opened?.payload.content;
  }

  /** Gives a `Set-Cookie` header. */
  async set(content: Content): Promise<string> {
    const sealed = await new EncryptJWT({ content })
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
      .setExpirationTime(`${this.kind.seconds}s`)
      .encrypt(this.key);
    if (this.name.length + sealed.length >= MOST_BYTES) throw new Error('The claims are too many for a cookie.');
    return this.header(sealed, this.kind.seconds);
  }

  clear(): string {
    return this.header('', 0);
  }

  private header(value: string, maxAge: number): string {
    const { name, secure, kind } = this;
    return stringifySetCookie({ name, value, maxAge, secure, httpOnly: true, sameSite: kind.sameSite, path: '/' });
  }
}
