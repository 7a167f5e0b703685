import { z } from 'zod';
import { BETWEEN_WORDS, DraftLanguage } from '#contracts';
import { Server } from '../../remote/server.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { Amount, readOptions, Text } from '../options.ts';
import { startTask, TaskOptions } from '../proposals/tasks.ts';

const Options = TaskOptions.extend({
  cases: Amount.optional(),
  languages: Text.transform((codes) => codes.split(BETWEEN_WORDS).map((code) => code.trim()))
    .pipe(z.array(DraftLanguage))
    .optional(),
  unanswerable: Text.transform(Number).pipe(z.number()).optional(),
});

export default async function draftCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet, cases, languages, unanswerable, model, maxCost, wait } = options;
  const body = { cases, languages, unanswerable, model, maxCost };
  const server = await Server.connect(terminal, options, { wait });
  const preview = await server.ask('POST /test-sets/:testSet/drafting-previews', { testSet }, body);
  const ifUncertain = server.advice('cli.remote.find-out', `proposals wait --test-set ${testSet}`);
  return startTask(terminal, server, options, preview, () =>
    server.change('POST /test-sets/:testSet/draftings', { testSet, body, ifUncertain }),
  );
}
