/** One tenant's routes, over HTTP. A refusal throws. */
export class Api {
  constructor(
    readonly origin: string,
    readonly tenant: string,
    private readonly key = '',
  ) {}

  async get<Reply>(path: string): Promise<Reply> {
    return (await this.fetch(path)).json() as Promise<Reply>;
  }

  /** A string goes as a file. */
  async send<Reply>(path: string, body: object | string, method = 'POST'): Promise<Reply> {
    const [type, text] = typeof body === 'string' ? ['octet-stream', body] : ['json', JSON.stringify(body)];
    return (await this.fetch(path, { method, body: text }, `application/${type}`)).json() as Promise<Reply>;
  }

  async fetch(path: string, request: RequestInit = {}, type?: string): Promise<Response> {
    const headers = { authorization: `Bearer ${this.key}`, ...(type && { 'content-type': type }) };
    const response = await fetch(`${this.origin}/api/tenants/${this.tenant}${path}`, { ...request, headers });
    if (!response.ok) throw new Error(`${path} gave ${await response.text()}`);
    return response;
  }
}
