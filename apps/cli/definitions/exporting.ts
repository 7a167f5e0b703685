import { type CommandDefinition, type Parameter, remote } from './definition.ts';

export function exporting(
  name: string,
  subject: 'test-set' | 'template' | 'run' | 'comparison',
  parameters: Parameter[],
): CommandDefinition {
  return remote({
    name,
    help: `export.${subject}`,
    parameters: [...parameters, ['--out <file>', 'export.out']],
    implies: { subject },
    load: () => import('../commands/export.ts'),
  });
}
