import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function nameTestDatabases() {
  process.env.ETTERPROV_TEST_FOLDER = mkdtempSync(join(tmpdir(), 'etterprov-tests-'));
  process.env.ETTERPROV_TEST_PREFIX = `etterprov_test_${process.pid}`;
}
