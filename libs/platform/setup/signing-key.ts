import { createPrivateKey, type KeyObject } from 'node:crypto';

/** Nothing for any other text. What went wrong is not passed on, since it may repeat the key. */
export function ed25519KeyIn(pem: string): KeyObject | undefined {
  try {
    const key = createPrivateKey(pem);
    return key.asymmetricKeyType === 'ed25519' ? key : undefined;
  } catch {
    return undefined;
  }
}
