import { samplesOf } from './samples.ts';

export const deepEval = samplesOf({
  format: 'deepeval',
  roles: {
    expected_tools: 'calls',
    actual_output: 'ready',
    retrieval_context: 'retrieved',
    tools_called: 'ready',
    name: 'notes',
    source_file: 'notes',
    additional_metadata: 'notes',
    custom_column_key_values: 'notes',
    token_cost: 'ignore',
    input_token_count: 'ignore',
    output_token_count: 'ignore',
  },
  plainValue: (name, value, inTable) => (inTable && /context$/i.test(name) ? String(value).split('|') : value),
});
