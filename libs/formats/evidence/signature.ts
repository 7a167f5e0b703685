import { createPublicKey, hash, type KeyObject, sign, verify } from 'node:crypto';
import canonicalize from 'canonicalize';
import {
  EVIDENCE_FORMAT,
  EVIDENCE_METHOD,
  type EvidenceFile,
  type Signature,
  type SignedCore,
  type SignedEvidence,
} from '#contracts';
import { digestsOf } from './digests.ts';

type Digests = EvidenceFile['manifest']['digests'];

export function publicKeyOf(privateKey: KeyObject): string {
  return createPublicKey(privateKey).export({ format: 'der', type: 'spki' }).toString('hex');
}

export function keyIdOf(publicKey: string): string {
  return hash('sha256', Buffer.from(publicKey, 'hex'));
}

/** Takes some or all of the core's members, so that the digests can be made a part at a time and merged. */
export function manifestDigests(core: Partial<SignedCore>): Digests {
  const digests: Digests = {};
  for (const [place, digest] of digestsOf(core)) {
    if (!digest) throw new Error(`${place} has no canonical form.`);
    digests[place] = digest;
  }
  return digests;
}

export function signCore(core: SignedCore, privateKey: KeyObject, digests = manifestDigests(core)): SignedEvidence {
  const keyId = keyIdOf(publicKeyOf(privateKey));
  const manifest = { format: EVIDENCE_FORMAT, method: EVIDENCE_METHOD, keyId, digests } as const;
  return { signature: signatureOf(manifest, privateKey), manifest, core };
}

/** What is signed names its `format`, so that a signature of one kind of thing never passes for another's. */
export function signatureOf(signed: { format: string }, privateKey: KeyObject): Signature {
  const value = sign(null, signedBytes(signed), privateKey).toString('hex');
  return { algorithm: 'Ed25519', publicKey: publicKeyOf(privateKey), value };
}

export function signatureHolds(signature: Signature, signed: unknown): boolean {
  try {
    const key = createPublicKey({ key: Buffer.from(signature.publicKey, 'hex'), format: 'der', type: 'spki' });
    return (
      key.asymmetricKeyType === 'ed25519' && verify(null, signedBytes(signed), key, Buffer.from(signature.value, 'hex'))
    );
  } catch {
    return false;
  }
}

export type KeyStatus = 'verified' | 'key-unchecked' | 'unexpected-key';

/** Anyone can sign a file with a key of their own, so a whole one is `verified` only if the reader expects its key. */
export function keyStatus(keyId: string, expectedKeys: readonly string[] | undefined): KeyStatus {
  return !expectedKeys ? 'key-unchecked' : expectedKeys.includes(keyId) ? 'verified' : 'unexpected-key';
}

function signedBytes(signed: unknown): Buffer {
  return Buffer.from(canonicalize(signed) as string);
}
