import { Body, Controller, Injectable, Module, Post, StandardSchemaValidationPipe } from '@nestjs/common';
import { z } from 'zod';

const Question = z.strictObject({ question: z.string() }).meta({ id: 'Question' });

@Injectable()
export class Answers {
  answer(question: string): string {
    return /frist/i.test(question) ? 'Klagefristen er tre uker.' : 'Det vet jeg ikke.';
  }
}

@Controller('answers')
class AnswersController {
  constructor(private readonly answers: Answers) {}

  @Post()
  ask(@Body({ schema: Question, pipes: [StandardSchemaValidationPipe] }) body: z.infer<typeof Question>): {
    answer: string;
  } {
    return { answer: this.answers.answer(body.question) };
  }
}

@Module({ providers: [Answers], controllers: [AnswersController], exports: [Answers] })
export class AnswersModule {}
