export const DEFAULTS = {
  data: '.etterprov',
  demoData: '.etterprov/demo',
  tenant: 'local',
  host: '127.0.0.1',
  readySeconds: 60,
  port: 4710,
} as const;
