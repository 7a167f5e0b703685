import { once } from 'node:events';
import { createServer } from 'node:http';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { remoteHandler } from 'etterprov/remote';

const handler = remoteHandler({ revision: '1', invoke: ({ input }) => input }, { key: process.env.AGENT_KEY });

const express = new ExpressAdapter();
express.getInstance().post('/unparsed', handler);
express.registerParserMiddleware();
express.getInstance().post('/parsed', handler);
const server = createServer(express.getInstance()).listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

const fastify = new FastifyAdapter().getInstance().post('/', handler);

console.log(
  JSON.stringify({
    Express: `${origin}/unparsed`,
    'Express with a body parser': `${origin}/parsed`,
    Fastify: await fastify.listen({ port: 0, host: '127.0.0.1' }),
  }),
);
