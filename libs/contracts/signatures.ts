import { z } from 'zod';

export const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));

export const KeyId = hex(32).describe('SHA-256 of the public key.');
export const PublicKey = hex(44).describe('Ed25519, as DER (SubjectPublicKeyInfo) in hex.');

export const Signature = z.strictObject({ algorithm: z.literal('Ed25519'), publicKey: PublicKey, value: hex(64) });
export type Signature = z.infer<typeof Signature>;
