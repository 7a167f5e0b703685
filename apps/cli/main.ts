#!/usr/bin/env node
import module from 'node:module';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';

/** Optimising the embedded database's WebAssembly takes hundreds of megabytes, and more work than one command wins back. */
const PLAIN_WASM = '--no-wasm-tier-up --no-wasm-dynamic-tiering';
/** Loading leaves little garbage, and looking for it takes the core that the database is starting on. */
const ROOM_TO_LOAD = '--heap-growing-percent=600';

const args = process.argv.slice(2);
const [name] = parseArgs({ args, options: { lang: { type: 'string' } }, strict: false }).positionals;

// Cached code holds only under the flags that it was made with, so they are set first, and each set has its own cache.
if (name === 'run' || name === 'doctor') setFlagsFromString(`${PLAIN_WASM} ${ROOM_TO_LOAD}`);
// Node has this from version 22. It only helps what is loaded after it.
module.enableCompileCache?.();

const { runProgram } = await import('./program.ts');

// All output has been written by now, and nothing that a library left behind may hold up the exit.
process.exit(await runProgram(args));
