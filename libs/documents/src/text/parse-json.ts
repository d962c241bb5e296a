import { isInteger, parse } from 'lossless-json';

const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

/** An account number or a message's id may have more digits than a number holds. It is kept as text, and not rounded. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!LONG_NUMBER.test(text)) return value;
  return parse(text, null, {
    parseNumber: (digits) =>
      isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? digits : Number(digits),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}
