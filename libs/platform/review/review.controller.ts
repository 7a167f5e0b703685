import { REVIEW_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { AnswerCases } from './answer-cases.ts';
import { BlindReview } from './blind-review.ts';
import { LabelImports } from './label-imports.ts';
import { Reviews } from './reviews.ts';
import { WaitingReviews } from './waiting-reviews.ts';

export const ReviewController = controller(
  REVIEW_ROUTES,
  [Reviews, WaitingReviews, BlindReview, LabelImports, AnswerCases],
  (reviews, waitingReviews, blindReview, imports, answerCases) => ({
    'GET /reviews': (caller, { query }) => waitingReviews.list(caller, query),
    'GET /eval-runs/:run/review': (caller, { run, query }) => reviews.get(caller, run, query),
    'POST /eval-runs/:run/review/steps': (caller, { run, query, body }) => blindReview.step(caller, run, body, query),
    'DELETE /eval-runs/:run/review/hold': (caller, { run }) => blindReview.release(caller, run),
    'GET /eval-runs/:run/labels': (caller, { run, query }) => reviews.labels(caller, run, query),
    'POST /eval-runs/:run/labels': (caller, { run, query, body }) =>
      imports.upload(caller, run, { ...query, bytes: body }),
    'POST /eval-runs/:run/labels/withdrawals': (caller, { run, body }) => imports.withdraw(caller, run, body),
    'POST /eval-runs/:run/cases': (caller, { run, body }) => answerCases.add(caller, run, body),
  }),
);
