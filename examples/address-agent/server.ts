import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { remoteHandler } from 'etterprov/remote';
import { addressAgent } from './agent.ts';

const handler = remoteHandler(addressAgent, { key: process.env.AGENT_KEY });
const server = createServer((request, response) => void handler(request, response));

server.listen(Number(process.env.PORT ?? 4720), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
