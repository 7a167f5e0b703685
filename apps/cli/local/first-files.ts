import { stringify } from 'yaml';
import { Permission } from '#contracts';
import { DEFAULTS } from '../defaults.ts';
import type { Terminal } from '../terminal/terminal.ts';

export const FIRST_FILES = { config: 'etterprov.yaml', cases: 'cases.yaml' };

export const FIRST_VARIABLES = {
  serviceKey: 'OPENAI_API_KEY',
  judgeKey: 'ANTHROPIC_API_KEY',
  apiKey: 'ETTERPROV_API_KEY',
};

/** The texts by file name. The instructions hold every fact that the cases ask for, so a working model passes. */
export function firstFiles(terminal: Terminal): Record<string, string> {
  return { [FIRST_FILES.config]: config(terminal), [FIRST_FILES.cases]: cases(terminal) };
}

function config(terminal: Terminal): string {
  return `language: ${terminal.language}

# ${terminal.text('cli.init.config.connections')}
connections:
  openai: { api: openai-responses, apiKeyEnv: ${FIRST_VARIABLES.serviceKey} }
  anthropic: { api: anthropic, apiKeyEnv: ${FIRST_VARIABLES.judgeKey} }
models:
  gpt-6-luna: { connection: openai }
  claude-sonnet-5-6: { connection: anthropic }

# ${terminal.text('cli.init.config.judges')}
judges: [claude-sonnet-5-6]

# ${terminal.text('cli.init.config.services')}
${stringify({ services: { assistant: { model: 'gpt-6-luna', instructions: terminal.text('cli.init.instructions') } } })}
# ${terminal.text('cli.init.config.api-keys')}
apiKeys:
  - name: admin
    keyEnv: ${FIRST_VARIABLES.apiKey}
    tenant: ${DEFAULTS.tenant}
    permissions: [${Permission.options.filter((each) => each !== 'operate').join(', ')}]
`;
}

function cases(terminal: Terminal): string {
  const caseOf = (name: 'deadline' | 'recipient' | 'unknown', kind: 'contains' | 'criteria'): object => ({
    id: terminal.text(`cli.init.cases.${name}.id`),
    input: terminal.text(`cli.init.cases.${name}.input`),
    expected: { [kind]: [terminal.text(`cli.init.cases.${name}.expected`)] },
  });
  const all = [caseOf('deadline', 'contains'), caseOf('recipient', 'criteria'), caseOf('unknown', 'criteria')];
  return `# ${terminal.text('cli.init.cases.about')}\n${stringify({ cases: all })}`;
}
