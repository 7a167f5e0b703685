import { readFileSync } from 'node:fs';

/** The command is bundled, so a package is told by a class of its own in the code. */
const MARKS = {
  commander: 'CommanderError',
  zod: 'ZodError',
  nest: 'HttpException',
  swagger: 'SwaggerModule',
  typeorm: 'TypeORMError',
  openai: 'OpenAIError',
  anthropic: 'AnthropicError',
};

/** Reads what a command wrote under `NODE_DEBUG=esm`. */
export function loadedPackages(stderr) {
  const files = new Set(stderr.match(/file:\/\/\S+\/dist\/command\/[\w./-]+\.js/g));
  const code = [...files].map((file) => readFileSync(new URL(file), 'utf8')).join('\n');
  const bundled = Object.keys(MARKS).filter((name) => code.includes(MARKS[name]));
  return [...bundled, ...new Set(stderr.match(/(?<=node_modules\/)[@\w-]+/g))];
}
