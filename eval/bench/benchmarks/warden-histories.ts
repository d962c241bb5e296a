import type { Command } from 'commander';
import { wholeNumber } from '../../../apps/cli/src/options';
import { buildScenery, simulateHistory, type Tally } from '../../../libs/ledger/src/simulator';

export function define(command: Command): void {
  command
    .description('Plays random histories of honest and hostile contributors against the Warden.')
    .option('--histories <count>', 'how many', wholeNumber(1, 10_000_000), 10_000)
    .option('--seed <number>', "the first history's seed", wholeNumber(0, 2 ** 31), 0)
    .action(({ histories, seed }: { histories: number; seed: number }) => {
      const [scenery, tally]: [ReturnType<typeof buildScenery>, Tally] = [buildScenery(), {}];
      for (let index = 0; index < histories; index++) simulateHistory(String(seed + index), scenery, tally);
      console.log(`Every promise held in ${histories} histories.`);
      for (const name of Object.keys(tally).sort())
        console.log(`${String(tally[name]).padStart(9)}  ${name}`);
    });
}
