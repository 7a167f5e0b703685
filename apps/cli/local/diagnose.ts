import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Diagnosis, Permission } from '#contracts';
import type { Language } from '#i18n';
import type { ConfigFile } from '#server';
import { EXIT } from '../exit-codes.ts';
import { stopRequested } from '../terminal/signals.ts';
import { openPlatform } from './platform.ts';

/** Uses a database of its own, so that it changes no draft and works while a server has the usual folder. */
export async function diagnose(
  config: ReturnType<ConfigFile['forDiagnosis']>,
  tenant: string,
  language: Language,
): Promise<Diagnosis> {
  const caller = { tenant, actor: 'etterprov doctor', permissions: Permission.options, language };
  const folder = mkdtempSync(join(tmpdir(), 'etterprov-doctor-'));
  // After Ctrl-C the database's thread may still be writing, hence the retries.
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  void stopRequested().then(() => process.exit(EXIT.cancelled));
  const platform = await openPlatform({ ...config.settings, database: { folder } }, async (opened) => {
    for (const [name, spec] of Object.entries(config.services)) await opened.services.saveDraft(caller, name, { spec });
    return opened.diagnostics.examine(caller);
  });
  await platform.close();
  return platform.prepared;
}
