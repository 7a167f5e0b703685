import { open } from 'node:fs/promises';

/** Waits until a file, or a folder's list of names, is on the disk. Windows has no way to ask that of a folder. */
export async function syncToDisk(path: string, kind: 'file' | 'folder'): Promise<void> {
  if (kind === 'folder' && process.platform === 'win32') return;
  const handle = await open(path, kind === 'file' ? 'r+' : 'r');
  await handle.sync().finally(() => handle.close());
}
