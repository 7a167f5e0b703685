import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { type AttachedText, KeyId, SigningKeyList } from '#contracts';
import { type FileVerification, verifyEvidenceStream } from '#formats';
import { Failure } from '../../failure.ts';
import { cannotRead, readFields } from '../../remote/files.ts';
import { Text } from '../options.ts';

export const KeyOptions = z.object({ key: z.array(z.string()).optional(), keys: Text.optional() });

export async function expectedKeys({ key, keys }: z.infer<typeof KeyOptions>): Promise<string[] | undefined> {
  if (key?.some((id) => !KeyId.safeParse(id).success)) throw new Failure({ code: 'evidence.cli.bad-key' });
  if (keys === undefined) return key;
  const list = SigningKeyList.safeParse(await readFields(keys)).data;
  if (!list) throw new Failure({ code: 'evidence.cli.bad-keys', params: { path: keys } });
  return [...(key ?? []), ...list.items.map(({ id }) => id)];
}

export async function verifyFile(
  path: string,
  expected?: string[],
  onText?: (text: AttachedText) => void,
): Promise<FileVerification> {
  try {
    return await verifyEvidenceStream(createReadStream(path), expected, onText);
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) cannotRead(path)(error as NodeJS.ErrnoException);
    if (error instanceof RangeError) throw new Failure({ code: 'evidence.cli.too-large', params: { path } });
    throw new Failure({ code: 'evidence.cli.not-json', params: { path, detail: (error as Error).message } });
  }
}
