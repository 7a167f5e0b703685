import { randomBytes } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { z } from 'zod';
import { type DropCause, NewDrafting, parse, type TaskPreview, type TaskView } from '#contracts';
import { Database, type Transaction } from '#database';
import { type DraftBrief, draftingQuestion, readDrafts, spread, sum } from '#rules';
import type { Caller } from '../access/index.ts';
import {
  type Asking,
  cannotPropose,
  demandFor,
  type NewProposal,
  ProposalTasks,
  type Reading,
  type Work,
} from '../proposals/index.ts';
import { coverageOf } from './coverage.ts';
import { documentsOf } from './queries.ts';

const CHARACTERS_PER_TOKEN = 3.5;
/** What the instructions and one draft are guessed to take. */
const TOKENS = { instructions: 500, draft: 130 };
const MADE_GROUP = /^passage-[0-9a-f]{12}$/;

interface Item extends Omit<DraftBrief, 'passage'> {
  seq: number;
  group: string;
}

/** Has a model draft cases from a test set's documents, with one call for each passage. */
@Injectable()
export class Drafting implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly tasks: ProposalTasks,
  ) {}

  onModuleInit(): void {
    this.tasks.register('drafting', ask);
  }

  async preview(caller: Caller, testSet: string, request: NewDrafting): Promise<TaskPreview> {
    demandFor(caller, testSet, 'view');
    const asked = parse(NewDrafting, request);
    return this.tasks.preview(caller, testSet, asked, await this.workFor(caller, testSet, asked));
  }

  async start(caller: Caller, testSet: string, request: NewDrafting): Promise<TaskView> {
    demandFor(caller, testSet, 'run', 'manage');
    const asked = parse(NewDrafting, request);
    return this.tasks.start(caller, testSet, asked, await this.workFor(caller, testSet, asked));
  }

  private async workFor(caller: Caller, testSet: string, asked: z.output<typeof NewDrafting>): Promise<Work<Item>> {
    const inTenant = this.database.forTenant(caller.tenant);
    const rows = await inTenant((transaction) => documentsOf(transaction, testSet));
    const passages = (await coverageOf(inTenant, caller, testSet, rows)).documents.flatMap(({ row, passages }) =>
      passages.map((passage) => ({ ...passage, document: row.id, taken: passage.cases + passage.proposals })),
    );
    if (passages.length === 0) throw cannotPropose(testSet, [{ code: 'documents.none-to-draft-from' }]);
    const shares = spread(passages, asked);
    const mean = (of: (share: (typeof shares)[number]) => number): number => sum(shares.map(of)) / shares.length;
    return {
      kind: 'drafting',
      items: shares.map(({ passage: { seq, groups }, ...share }) => ({
        ...share,
        seq,
        // A passage keeps its group in later draftings, also where a new version of the document has moved it.
        group: groups.find((group) => MADE_GROUP.test(group)) ?? `passage-${randomBytes(6).toString('hex')}`,
      })),
      each: {
        input: TOKENS.instructions + mean(({ passage }) => passage.characters) / CHARACTERS_PER_TOKEN,
        output: TOKENS.draft * mean(({ answerable, unanswerable }) => answerable + unanswerable),
      },
    };
  }
}

async function ask(
  transaction: Transaction,
  { seq, group, ...wanted }: Item,
  testSet: string,
): Promise<Asking | undefined> {
  // The lock makes an erasure of the passage wait, and then find what was drafted from it.
  const [source] = await transaction.rows<{ passage: string; number: number; name: string; version: number }>(
    `SELECT text AS passage, number, name, version FROM document_passages JOIN documents ON id = document_id
     WHERE seq = $1 FOR SHARE OF document_passages`,
    [seq],
  );
  if (!source) return undefined;
  const { passage, number, name, version } = source;
  const brief = { ...wanted, passage };
  const id = `${Array.from(name.replace(/\.\w+$/, ''))
    .slice(0, 60)
    .join('')}-${number}`;

  const read = async (reply: string): Promise<Reading> => {
    const proposals: NewProposal[] = [];
    const dropped: DropCause[] = [];
    for (const draft of readDrafts(reply, brief)) {
      if (typeof draft === 'string') dropped.push(draft);
      else if (draft.absent && (await isMentioned(transaction, testSet, draft.absent))) dropped.push('answerable');
      else {
        const { input, expected, quote } = draft;
        const tags = quote ? [] : ['unanswerable'];
        proposals.push({
          case: { id, split: 'open', language: brief.language, tags, group, steps: [{ input, expected }] },
          origin: { kind: 'document', document: { name, version, quote } },
          passage,
        });
      }
    }
    return { proposals, dropped };
  };
  return { ...draftingQuestion(brief), read };
}

/** The model saw one passage, and another may well answer its question. */
function isMentioned(transaction: Transaction, testSet: string, stem: string): Promise<boolean> {
  return transaction.has(
    'SELECT FROM document_passages JOIN documents ON id = document_id WHERE test_set = $1 AND strpos(words, $2) > 0 LIMIT 1',
    [testSet, stem],
  );
}
