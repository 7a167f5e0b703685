import { EtterprovError, Name, pageOf, VersionSummary } from '#contracts';
import { saveDownload } from '../../remote/save-download.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Amount, Flag, readOptions, Text } from '../options.ts';

const Options = RemoteOptions.extend({ service: Name, at: Amount.optional(), out: Text, includeContent: Flag });

export default async function getCommand(terminal: Terminal, given: unknown): Promise<number> {
  const { service, at, includeContent, ...options } = readOptions(Options, given);
  const server = await Server.connect(terminal, options);
  const versions = `services/${service}/versions`;
  const version = at ?? (await server.read(versions, pageOf(VersionSummary), { limit: 1 })).items[0]?.version;
  if (!version) throw new EtterprovError('version-not-found', { service });
  const query = { texts: includeContent ? 'permitted' : 'none' };
  return saveDownload(terminal, server, `${versions}/${version}/evidence`, query, options);
}
