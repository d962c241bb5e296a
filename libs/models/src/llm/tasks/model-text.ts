import { z } from 'zod';

/** Cuts a text without leaving half of a character. */
export function cut(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, longest - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** A model's own words, made safe to store and print: one line, no control characters, of bounded length. */
export function modelText(longest: number): z.ZodType<string> {
  const tidy = (text: string): string =>
    cut(text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\s]+/gu, ' ').trim(), longest);
  return z
    .string()
    .overwrite(tidy)
    .refine((text) => text !== '');
}

export function areDistinct(texts: string[]): boolean {
  return new Set(texts.map((text) => text.toLowerCase())).size === texts.length;
}

/** How much of one fragment a model is shown. */
export const SHOWN_CHARACTERS = 2400;
