import { setFlagsFromString } from 'node:v8';

/** Optimising the embedded database's WebAssembly takes hundreds of megabytes, and more work than one command wins back. */
export function skipOptimisingDatabase(): void {
  setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
}
