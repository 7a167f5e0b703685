import { ConfigFile } from '#server';
import type { Terminal } from '../terminal/terminal.ts';

export async function readConfig(terminal: Terminal, { config }: { config?: string }): Promise<ConfigFile> {
  const file = await ConfigFile.read(config, process.env);
  terminal.configuredLanguage = file.language;
  return file;
}
