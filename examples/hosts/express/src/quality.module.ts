import { Module } from '@nestjs/common';
import { EvalModule, Permission } from 'etterprov';
import type { StaffRequest } from './staff.guard.js';

@Module({
  imports: [
    EvalModule.forRoot({
      prefix: 'quality',
      database: { url: process.env.DATABASE_URL },
      // The host's global guard has run by now.
      resolveAccess: ({ user }: StaffRequest) =>
        user && {
          tenant: user.agency,
          actor: user.name,
          permissions: Permission.options.filter((each) => each !== 'operate'),
        },
      connections: { first: { api: 'openai-chat', baseUrl: process.env.LLM_URL, apiKey: process.env.LLM_KEY } },
      models: { 'gpt-6-luna': { connection: 'first' } },
    }),
  ],
})
export class QualityModule {}
