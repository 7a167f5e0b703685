import { isRecord } from '../cases/entry.ts';
import { listIn } from '../columns/values.ts';
import type { Layout } from './layout.ts';
import { samplesOf } from './samples.ts';

const ROLE_BY_TYPE: Partial<Record<string, string>> = { human: 'user', ai: 'assistant', tool: 'tool' };

/** Up to version 0.1, the right answer is `ground_truth`, and `answer` is what the service said. */
export function ragas(first: Record<string, unknown>): Layout {
  return samplesOf({
    format: 'ragas',
    roles: {
      ...(['contexts', 'reference', 'ground_truth', 'ground_truths'].some((name) => name in first) && {
        answer: 'ready',
      }),
      ground_truths: 'reference',
      contexts: 'context',
      reference_contexts: 'context',
      reference_context_ids: 'sources',
      reference_tool_calls: 'calls',
      reference_topics: 'lost',
      rubric: 'scale',
      rubrics: 'scale',
      faithfulness: 'faithfulness',
      response: 'ready',
      multi_responses: 'ready',
      retrieved_contexts: 'retrieved',
      retrieved_context_ids: 'ready',
      synthesizer_name: 'tags',
      evolution_type: 'tags',
      persona_name: 'notes',
      query_style: 'notes',
      query_length: 'notes',
      metadata: 'notes',
      episode_done: 'ignore',
    },
    plainValue(name, value) {
      if (name === 'user_input' && Array.isArray(value)) return value.map(asMessage);
      return /(?:contexts|_ids|truths)$/.test(name) ? listIn(value) : value;
    },
  });
}

function asMessage(message: unknown): unknown {
  return isRecord(message) ? { role: ROLE_BY_TYPE[String(message.type)], ...message } : message;
}
