// The package's index would put an agent of its own behind the host's `fetch`. Held at 7, since 8 needs Node 22.
declare module 'undici/lib/dispatcher/pool.js' {
  export { Pool as default } from 'undici';
}
