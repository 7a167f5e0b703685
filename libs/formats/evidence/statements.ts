import type { KeyObject } from 'node:crypto';
import { check, type SignedStatement, Statement, StatementFile } from '#contracts';
import type { Message } from '#i18n';
import { wellFormed } from '../well-formed.ts';
import { problemAt } from './recompute.ts';
import { keyIdOf, type KeyStatus, keyStatus, signatureHolds, signatureOf } from './signature.ts';

export interface Invalid {
  status: 'invalid';
  keyId: string | null;
  problems: Message[];
}

export interface WholeStatement {
  status: KeyStatus;
  keyId: string;
  problems: [];
  statement: Statement;
}

export function signStatement(given: Statement, privateKey: KeyObject): SignedStatement {
  const statement = wellFormed(given);
  return { statement, signature: signatureOf(statement, privateKey) };
}

/** Needs nothing but the file. */
export function verifyStatement(document: unknown, expectedKeys?: readonly string[]): WholeStatement | Invalid {
  const file = check(StatementFile, document);
  if (!file.ok) return { status: 'invalid', keyId: null, problems: file.reasons };
  const { signature, statement } = file.value;
  if (!signatureHolds(signature, statement))
    return { status: 'invalid', keyId: null, problems: [problemAt('statement', 'statements.problem.signature')] };

  const keyId = keyIdOf(signature.publicKey);
  const { data } = Statement.safeParse(statement);
  return data
    ? { status: keyStatus(keyId, expectedKeys), keyId, problems: [], statement: data }
    : { status: 'invalid', keyId, problems: [problemAt('statement', 'statements.problem.unknown')] };
}
