import { StreamableFile } from '@nestjs/common';
import type { ExportedFile } from '#formats';

/** RFC 6266: the name in UTF-8, and in plain ASCII for clients that read only that. */
export function download({ name, type, body }: ExportedFile): StreamableFile {
  const disposition = `attachment; filename="${name.replace(/[^\w.-]/gu, '_')}"; filename*=UTF-8''${encodeURIComponent(name)}`;
  return new StreamableFile(body, { type, disposition });
}
