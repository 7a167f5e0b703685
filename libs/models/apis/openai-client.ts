import type { OpenAI } from 'openai';
import type { Connection } from '../routes.ts';
import type { Fetch } from '../transport.ts';
import { sdkOptions } from './api.ts';

export async function openAiClient(connection: Connection, fetch: Fetch): Promise<OpenAI> {
  const sdk = await import('openai');
  const { apiVersion } = connection;
  const options = { ...sdkOptions(connection, fetch), organization: null, project: null, adminAPIKey: null };
  if (!apiVersion) return new sdk.OpenAI(options);
  return new sdk.AzureOpenAI({ ...options, apiVersion, baseURL: options.baseURL.replace(/(\/openai)?$/, '/openai') });
}

/** Without this, OpenRouter silently drops the parameters that an upstream provider lacks. */
export function routingFor({ host }: Connection): object | undefined {
  return /(^|\.)openrouter\.ai$/.test(host) ? { provider: { require_parameters: true } } : undefined;
}
