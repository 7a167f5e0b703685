import type { IncomingMessage } from 'node:http';
import { Injectable, type OnModuleInit, UnsupportedMediaTypeException } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import getRawBody from 'raw-body';
import { enforceLimit, EtterprovError, type Limits } from '#contracts';
import { Configuration } from '../setup/index.ts';

export const FILE_TYPE = 'application/octet-stream';

/** Express gives Node's own request, and Fastify holds it as `raw`. */
export type UploadRequest = IncomingMessage & { raw?: IncomingMessage; body?: unknown };

interface Fastify {
  hasContentTypeParser(type: string): boolean;
  addContentTypeParser(
    type: string,
    parse: (request: { is404: boolean; routeOptions: { url?: string } }) => Promise<void>,
  ): void;
}

/** Reads a file that is sent as the raw body, after the caller has been let in. */
@Injectable()
export class Uploads implements OnModuleInit {
  private readonly files = new WeakMap<UploadRequest, Uint8Array>();

  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly configuration: Configuration,
  ) {}

  /** Fastify refuses a type that has no parser. This one leaves our routes' bodies unread, and refuses for the rest. */
  onModuleInit(): void {
    if (this.adapterHost.httpAdapter?.getType() !== 'fastify') return;
    const fastify = this.adapterHost.httpAdapter.getInstance<Fastify>();
    if (fastify.hasContentTypeParser(FILE_TYPE)) return;
    fastify.addContentTypeParser(FILE_TYPE, async ({ is404, routeOptions }) => {
      if (!is404 && !routeOptions.url?.includes('/api/tenants/:tenant/')) throw new UnsupportedMediaTypeException();
    });
  }

  /** Whether the body is one that no parser has made anything else of. */
  holdsFile(request: UploadRequest): boolean {
    return request.body instanceof Uint8Array || !(request.raw ?? request).readableEnded;
  }

  /** It can be asked for again. */
  async read(request: UploadRequest): Promise<Uint8Array> {
    if (request.body instanceof Uint8Array) return request.body;
    const file = this.files.get(request) ?? (await this.readStream(request));
    this.files.set(request, file);
    return file;
  }

  private async readStream(request: UploadRequest): Promise<Uint8Array> {
    const stream = request.raw ?? request;
    if (stream.readableEnded) throw new EtterprovError('file-expected');
    return readBody(stream, this.configuration.settings.limits, 'fileBytes');
  }
}

export async function readBody(stream: IncomingMessage, limits: Limits, limit: keyof Limits): Promise<Uint8Array> {
  try {
    return await getRawBody(stream, { limit: limits[limit], length: stream.headers['content-length'] });
  } catch (error) {
    if ((error as { status?: number }).status === 413) enforceLimit(limits, limit, Infinity);
    throw new EtterprovError('invalid-request');
  }
}
