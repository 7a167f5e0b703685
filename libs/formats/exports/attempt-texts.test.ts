import { answerOf, expectationLines, questionOf } from './attempt-texts.ts';
import { wordsIn } from './sheet.ts';

const t = wordsIn('en');

test("a step's cells put its reply, pause and tool calls into words", () => {
  const step = {
    reply: { cancel: true },
    expected: { pause: { kind: 'text' }, tools: { called: [{ name: 'a', arguments: { id: 7 } }], order: ['a', 'b'] } },
    answer: { text: 'Hvorfor?', pause: { kind: 'text' }, tools: [{ name: 'a', error: '' }] },
  };
  expect([questionOf, answerOf, expectationLines].map((cell) => cell(t, step))).toEqual([
    '(reply to the pause) (cancels)',
    'Hvorfor?\nPauses and waits for: A text\nFailed tool call: a',
    'Must pause: A text\nMust call: a {"id":7}\nMust call in this order: a, b',
  ]);
});
