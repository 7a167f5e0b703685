import canonicalize from 'canonicalize';
import type { Answer, Case, Expected, RubricVersion } from '#contracts';
import type { Transaction } from '#database';
import { expectationsOf, judgedPartOf, outputOf, passagesOf, sentBy } from '#rules';
import type { SavedAnswer } from '../runs/index.ts';
import { sha256 } from '../setup/index.ts';
import { tenantSalt } from '../test-sets/index.ts';
import { topicOf } from './topics.ts';

/** Where an answer is saved, whichever runs carry it. */
export interface AnswerKey {
  invoked_in: string;
  position: number;
  repetition: number;
}

/** Null once erased. */
export interface Texts {
  testCase: Case | null;
  answer: SavedAnswer | null;
}

/** Gives the same digest wherever a judge is asked the same about the same answer, also in another test set. */
export async function digester(
  transaction: Transaction,
  rubric?: RubricVersion,
): Promise<(testCase: Case, answers: Answer[]) => string> {
  const salt = await tenantSalt(transaction);
  return (testCase, answers) => {
    const expectations = expectationsOf(testCase);
    const asked = expectations.map((expected) =>
      rubric ? expected.rubrics?.includes(rubric.rubric) && topicOf(rubric) : askedIn(expected),
    );
    const passages = expectations.flatMap(
      ({ faithful }, index) => (faithful && !rubric && passagesOf(testCase, answers, index)) || [],
    );
    // An answer may hold half a surrogate pair, which has no canonical form.
    const answered = JSON.stringify([...answers.map(substanceOf), ...passages.map(({ text }) => text)]);
    return sha256(salt + canonicalize([sentBy(testCase), asked, ...(testCase.context ?? [])]) + answered).slice(0, 32);
  };
}

/** Stored digests hold the first four by their place, so any other is added only where a case has it. */
function askedIn(expected: Expected): unknown[] {
  const { criteria, reference, minGrade, refuses, ...others } = judgedPartOf(expected);
  return [criteria, reference, minGrade, refuses, ...(Object.keys(others).length > 0 ? [others] : [])];
}

function substanceOf(answer: Answer): unknown[] {
  return [
    outputOf(answer),
    answer.refused === true,
    answer.pause?.kind,
    answer.tools?.map(({ name, arguments: given }) => [name, given]),
  ];
}
