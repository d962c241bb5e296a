import { InvalidArgumentError } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function dollars(text: string): number {
  if (/^\$?(\d+(\.\d+)?|\.\d+)$/.test(text)) return Number(text.replace('$', ''));
  throw new InvalidArgumentError('Give an amount in US dollars, such as 2.50.');
}

export function textUpTo(maxChars: number): (text: string) => string {
  return (text) => {
    if (text.trim() && text.length <= maxChars) return text.trim();
    throw new InvalidArgumentError(`Give text of 1 to ${maxChars} characters.`);
  };
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
