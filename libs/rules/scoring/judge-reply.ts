import { z } from 'zod';
import { type Finding, Verdict } from '#contracts';
import { Grounds, resultOf } from './judge-grounds.ts';
import type { JudgeQuestion } from './judge-question.ts';
import { unfenced } from './output.ts';

const Entry = Grounds.extend({ id: z.string(), verdict: z.string().toLowerCase().pipe(Verdict) });
const Reply = z.looseObject({ criteria: z.array(Entry) });

/** The finding of each evaluator that was asked about, or undefined if the reply is not a verdict for all of them. */
export function readJudgeReply(question: JudgeQuestion, text: string): Map<string, Finding> | undefined {
  const { asked, parts, expected, passages, language } = question;
  const { output } = asked;
  const reply = parseReply(unfenced(text));
  if (reply?.criteria.length !== asked.criteria.length) return undefined;

  const findings = new Map<string, Finding>();
  for (const { name, judge, criteria } of parts) {
    const results = criteria.flatMap((criterion) => {
      const entry = reply.criteria.find(({ id }) => id === criterion.id);
      return entry ? resultOf(criterion.text, entry, output) : [];
    });
    if (results.length < criteria.length) return undefined;
    const section = judge.section && reply[judge.section.key];
    const finding = judge.read({ criteria, results, section, expected, output, passages, language });
    if (!finding) return undefined;
    findings.set(name, finding);
  }
  return findings;
}

function parseReply(json: string): z.infer<typeof Reply> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    // JSON.parse silently keeps the last of a repeated key. Counting the strings shows whether that happened.
    return stringsIn(json) === stringsIn(JSON.stringify(value)) ? Reply.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

function stringsIn(json: string): number {
  return (json.replace(/\\./g, '').split('"').length - 1) / 2;
}
