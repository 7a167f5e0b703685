import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Report } from '#formats';
import type { ReportOptions } from '../commands/options.ts';
import type { Terminal } from '../terminal/terminal.ts';

/** JUnit is read by a program, which wants everything. Markdown is read by a person, and must fit in a comment. */
export type Extent = 'whole' | 'brief';

/** Writes the reports that are asked for. It never throws, so that a report cannot change the exit code. */
export async function writeReports(
  terminal: Terminal,
  { junit, markdown }: ReportOptions,
  reportOf: (extent: Extent) => Report | Promise<Report>,
): Promise<void> {
  for (const [path, format, extent] of [
    [junit, 'junitReport', 'whole'],
    [markdown, 'markdownReport', 'brief'],
  ] as const) {
    if (path === undefined) continue;
    try {
      const formats = await import('#formats');
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, formats[format](await reportOf(extent), terminal.text('cli.report.cut')));
    } catch (error) {
      terminal.noteFailure(error, { code: 'cli.report.not-written', params: { path } });
    }
  }
}
