import type { IncomingHttpHeaders } from 'node:http';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { EtterprovError } from '#contracts';
import { encodingOf, type OtlpRequest } from '#formats';
import { FILE_TYPE, readBody, type UploadRequest } from '../../http/index.ts';
import { Configuration } from '../../setup/index.ts';

interface Fastify {
  addHook(
    name: 'onRequest',
    hook: (
      request: { headers: IncomingHttpHeaders; routeOptions: { url?: string } },
      _: unknown,
      done: () => void,
    ) => void,
  ): void;
}

export function encodingIn(request: UploadRequest): OtlpRequest['encoding'] | undefined {
  return encodingOf((request.raw ?? request).headers['content-type']);
}

/** Reads an export's body, after the caller has been let in. */
@Injectable()
export class OtlpRequests implements OnModuleInit {
  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly configuration: Configuration,
  ) {}

  /** Fastify would refuse protobuf, and read gzip as JSON. It leaves a file unread, so it is told that an export is one. */
  onModuleInit(): void {
    if (this.adapterHost.httpAdapter?.getType() !== 'fastify') return;
    this.adapterHost.httpAdapter.getInstance<Fastify>().addHook('onRequest', (request, _, done) => {
      if (
        request.routeOptions.url?.includes('/api/tenants/:tenant/otlp/') &&
        encodingOf(request.headers['content-type'])
      )
        request.headers = { ...request.headers, 'content-type': FILE_TYPE };
      done();
    });
  }

  async read(request: UploadRequest): Promise<Omit<OtlpRequest, 'signal'>> {
    const [stream, encoding] = [request.raw ?? request, encodingIn(request)];
    const isReadable = /^(gzip|identity|)$/i.test(stream.headers['content-encoding'] ?? '');
    if (!encoding || !isReadable) throw new EtterprovError('otlp-expected');
    // On Express, the host's own parser comes first.
    if (stream.readableEnded) return { encoding, body: request.body ?? Buffer.of() };
    return { encoding, body: await readBody(stream, this.configuration.settings.limits, 'otlpBytes') };
  }
}
