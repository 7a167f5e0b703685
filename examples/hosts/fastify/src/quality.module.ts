import { Injectable, Module } from '@nestjs/common';
import {
  EvalModule,
  Permission,
  RegisterServiceKind,
  type ServiceDescription,
  type ServiceKind,
  type ServiceRequest,
} from 'etterprov';
import { z } from 'zod';
import { Answers, AnswersModule } from './answers.module';

const Spec = z.strictObject({});
type Spec = z.infer<typeof Spec>;

/** Puts the host's own service under test. */
@RegisterServiceKind()
@Injectable()
class AnswersKind implements ServiceKind<Spec> {
  readonly name = 'answers';
  readonly spec = Spec;

  constructor(private readonly answers: Answers) {}

  describe(): ServiceDescription {
    return { models: [], replaySafe: true, revisions: { code: process.env.BUILD ?? 'development' } };
  }

  async invoke(_spec: Spec, { input }: ServiceRequest): Promise<string> {
    return this.answers.answer(String(input));
  }
}

@Module({
  imports: [
    AnswersModule,
    EvalModule.forRoot({
      prefix: 'quality',
      // Stands in for the host's own sign-in: one user, with the token in STAFF_TOKEN.
      resolveAccess: ({ headers }) =>
        process.env.STAFF_TOKEN && headers.authorization === `Bearer ${process.env.STAFF_TOKEN}`
          ? { tenant: 'agency-a', actor: 'staff', permissions: Permission.options.filter((each) => each !== 'operate') }
          : undefined,
    }),
  ],
  providers: [AnswersKind],
})
export class QualityModule {}
