import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { Bench, type Settings } from './bench.ts';
import { Provider } from './provider.ts';
import { HEADING, lineOf, type Row } from './report.ts';
import { QUICK, SCENARIOS } from './scenarios/index.ts';

const options = new Command('npm run bench --')
  .addOption(new Option('--only <scenario...>', 'run only these').choices(Object.keys(SCENARIOS)))
  .option('--rounds <n>', 'rounds to take the median of', wholeNumber, 1)
  .option('--shrink <n>', 'divide the sizes by this, and judge no target', wholeNumber, 1)
  .addOption(new Option('--quick', 'only see that it works').implies({ shrink: 1000, peers: false, only: QUICK }))
  .addOption(new Option('--database-url <url>', 'a server to make databases on').env('ETTERPROV_TEST_DATABASE_URL'))
  .option('--peers <folder>', 'where to install the peers, and find them next time')
  .option('--no-peers', 'do without promptfoo and evalite')
  .option('--keep', 'leave the databases behind, and say where')
  .parse()
  .opts<Settings & { only?: string[]; rounds: number }>();

const bench = new Bench(options, await Provider.start());
try {
  await bench.open();
  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  console.log(
    `Rounds: ${options.rounds}${options.shrink > 1 ? '. The sizes are shrunk, so no target is judged.' : ''}`,
  );
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    if (options.only && !options.only.includes(name)) continue;
    const rounds: Row[][] = [];
    while (rounds.length < options.rounds) rounds.push(await scenario(bench));
    print(name, rounds);
  }
} finally {
  await bench.close();
}

function print(name: string, rounds: Row[][]): void {
  const lines = (rounds[0] ?? []).map((row, index) => {
    const figures = rounds.flatMap((rows) => rows[index] ?? []);
    return lineOf(row, figures, options.shrink === 1);
  });
  console.log(['', `### ${name}`, '', HEADING, ...lines].join('\n'));
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, at least 1.');
  return Number(text);
}
