import { z } from 'zod';
import type { MessageCode } from '#i18n';

export const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));

export const KeyId = hex(32).describe('SHA-256 of the public key.');
export const PublicKey = hex(44).describe('Ed25519, as DER (SubjectPublicKeyInfo) in hex.');

export const Signature = z.strictObject({ algorithm: z.literal('Ed25519'), publicKey: PublicKey, value: hex(64) });
export type Signature = z.infer<typeof Signature>;

/** Its code may be one that this version has no words for. */
export const SignedMessage = z.object({
  code: z.custom<MessageCode>((code) => typeof code === 'string'),
  params: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
