import { JsonObject } from '#contracts';
import { parseJson } from './lenient.ts';

export interface ToolDefinition {
  name: string;
  description?: string;
  /** The JSON Schema of its arguments. */
  parameters: JsonObject;
}

export interface ToolCall {
  id: string;
  name: string;
  /** Absent where the model wrote something that is not a JSON object. */
  arguments?: JsonObject;
}

/** A model's calls to tools, with what came of each. */
export interface ToolRound {
  role: 'tools';
  calls: (ToolCall & { output: string; failed: boolean })[];
  /** The turn as the model gave it, which it needs unchanged to go on with its reasoning. For that model alone. */
  verbatim?: unknown[];
}

/** Most servers give JSON as text, and leave it blank for a tool without arguments. */
export function argumentsIn(given: unknown): JsonObject | undefined {
  const value = typeof given === 'string' ? parseJson(given.trim() || '{}') : given;
  return JsonObject.safeParse(value).data;
}
