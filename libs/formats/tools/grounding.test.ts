import { analyse, codesOf, jsonl, stepsOf } from '../reading.test-support.ts';

const PASSAGE = 'Fristen er tre uker.';
const caseIn = async (row) => {
  const analysis = await analyse(jsonl(row), 'jsonl');
  const [{ context, steps }] = analysis.accepted();
  return { context, ...steps[0], warnings: codesOf(analysis.warnings) };
};

test('promptfoo brings its context, faithfulness, latency and rubrics', async () => {
  const assert = [
    { type: 'context-faithfulness', threshold: 0.8 },
    { type: 'latency', threshold: 2500 },
    { type: 'g-eval', value: ['Er kort', 'Er høflig'] },
  ];
  expect(await caseIn({ vars: { query: 'Frist?', context: PASSAGE }, assert })).toMatchObject({
    input: 'Frist?',
    context: [PASSAGE],
    expected: { faithful: true, maxSeconds: 2.5, criteria: ['Er kort', 'Er høflig'] },
    warnings: expect.arrayContaining(['warning.every-claim']),
  });
});

test('Ragas brings what it retrieved, its faithfulness and its scale, and the right passages come first', async () => {
  const rubrics = { score1_description: 'Feil', score2_description: 'Delvis', score3_description: 'Riktig' };
  const row = { user_input: 'Frist?', retrieved_contexts: ['Noe annet.'], faithfulness: 0.5, rubrics };
  expect(await caseIn(row)).toMatchObject({
    context: ['Noe annet.'],
    expected: { faithful: true, criteria: [expect.stringContaining('2: Delvis')] },
  });
  expect((await caseIn({ ...row, reference_contexts: [PASSAGE] })).context).toEqual([PASSAGE]);
});

test('DeepEval brings what it retrieved', async () => {
  const row = { input: 'Frist?', expected_output: 'Tre uker', actual_output: 'To', retrieval_context: [PASSAGE] };
  expect((await caseIn(row)).context).toEqual([PASSAGE]);
});

test('a spreadsheet says the same in Norwegian words and numbers', async () => {
  const sheet =
    'Spørsmål;Tro mot kildene;Rubrikker;Klasse;Høyeste LIX;maxSeconds\nFrist?;ja;klarspråk, tone;Klage;40;2,5';
  expect((await stepsOf(sheet, 'csv'))[0].expected).toEqual({
    faithful: true,
    rubrics: ['klarspråk', 'tone'],
    label: 'Klage',
    maxLix: 40,
    maxSeconds: 2.5,
  });
});
