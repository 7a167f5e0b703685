import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import type { SigningKeyList } from '#contracts';
import type { Database } from '#database';
import { keyIdOf, publicKeyOf } from '#formats';
import { type Caller, demand } from '../access/index.ts';

const TABLE = 'etterprov.signing_keys';

interface KeyRow {
  id: string;
  publicKey: string;
  origin: 'generated' | 'host';
  firstSeenAt: Date;
}

/** The key that this instance signs with, and the public half of every key that the installation has had. */
export class SigningKeys {
  /** `given` is the host's private key. Without one, the instances share a key that the first of them makes. */
  static async open(database: Database, given: KeyObject | undefined): Promise<SigningKeys> {
    return new SigningKeys(database, await (given === undefined ? sharedKey(database) : adopt(database, given)));
  }

  constructor(
    private readonly database: Database,
    readonly privateKey: KeyObject,
  ) {}

  async list(caller: Caller): Promise<SigningKeyList> {
    demand(caller, 'view');
    const { rows } = await this.database.outsideTenants(
      `SELECT id, public_key AS "publicKey", origin, first_seen_at AS "firstSeenAt" FROM ${TABLE} ORDER BY 4 DESC`,
    );
    const current = publicKeyOf(this.privateKey);
    const items = (rows as KeyRow[]).map(({ firstSeenAt, ...key }) => ({
      ...key,
      current: key.publicKey === current,
      firstSeenAt: firstSeenAt.toISOString(),
    }));
    return { items };
  }

  async ids(caller: Caller): Promise<string[]> {
    return (await this.list(caller)).items.map(({ id }) => id);
  }
}

async function sharedKey(database: Database): Promise<KeyObject> {
  // The table takes one private key only, so of instances that start together, the first one's stands.
  await insertKey(database, generateKeyPairSync('ed25519').privateKey, 'generated');
  const { rows } = await database.outsideTenants(
    `SELECT private_key AS pem FROM ${TABLE} WHERE private_key IS NOT NULL`,
  );
  const [row] = rows as { pem: string }[];
  return row ? createPrivateKey(row.pem) : sharedKey(database);
}

/** The host's key is never stored, and one that was made earlier can sign no more. */
async function adopt(database: Database, key: KeyObject): Promise<KeyObject> {
  await insertKey(database, key, 'host');
  await database.outsideTenants(`UPDATE ${TABLE} SET private_key = NULL WHERE private_key IS NOT NULL`);
  return key;
}

async function insertKey(database: Database, key: KeyObject, origin: KeyRow['origin']): Promise<void> {
  const publicKey = publicKeyOf(key);
  await database.outsideTenants(
    `INSERT INTO ${TABLE} (id, public_key, private_key, origin) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
    [keyIdOf(publicKey), publicKey, origin === 'host' ? null : key.export({ format: 'pem', type: 'pkcs8' }), origin],
  );
}
