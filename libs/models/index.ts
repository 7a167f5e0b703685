export type { CompletionRequest, ModelFailure, Turn } from './completion.ts';
export { ModelClient } from './model-client.ts';
export type { ToolRound } from './tools.ts';
