import { type Command, InvalidArgumentError } from 'commander';
import { DataError } from './sets/question-set';

/** Bad data is reported by its message alone. Any other error is a fault, and keeps its stack. */
export function runCommand(command: Command, userArguments = process.argv.slice(2)): void {
  command.parseAsync(userArguments, { from: 'user' }).catch((error: unknown) => {
    console.error(error instanceof DataError ? error.message : error);
    process.exitCode = 1;
  });
}

export function listOf(choices: string[]): (text: string) => string[] {
  return (text) => {
    const chosen = [...new Set(text.split(',').map((name) => name.trim()))];
    if (chosen.every((name) => choices.includes(name))) return chosen;
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}, between commas.`);
  };
}
