import type { Answer } from '@trails/contracts';
import { AUXILIARY, descriptionIn, type Description } from './description';
import { isPastForm } from './word-forms';

/** What the English wording of a question says beyond its keywords. Other languages read as plain questions. */
export interface Grammar {
  form: Answer['form'];
  /** The kind of thing that would answer it. */
  wants: 'number' | 'time' | 'name' | 'anything';
  /** It asks whether, why or how, or for an account or a view, and so no few words could answer it. */
  isOpen: boolean;
  /** It asks who sent or got a message, or when. */
  asksEnvelope: boolean;
  description?: Description;
}

const INTERROGATIVE = 'who|whom|whose|what|which|when|where|why|how';
const ASKS = new RegExp(`[?？؟]|^\\W*(${INTERROGATIVE}|${AUXILIARY})\\b`, 'i');
const ORDERS =
  /^\W*(please|find|list|name|show|give|tell|explain|describe|identify|compare|summari[sz]e|i (need|want)|i(['’]| a)m (trying|looking))\s/i;
const HAS_AUXILIARY = new RegExp(`\\b(${AUXILIARY}|may|not)\\b`, 'i');
const FEWEST_STATEMENT_WORDS = 3;

const LIST = new RegExp(
  `^\\W*(list|name(?! of))\\s|^\\W*who (are|were) (all|the)\\b|^\\W*(which|what) (?!(${AUXILIARY})\\b)(\\S+ )?(\\p{L}{2,}[^su\\W]s|people|men|women|staff) (${AUXILIARY}|of|\\p{L}+ed)\\b`,
  'iu',
);
const LATEST = /\b(now|nowadays|currently|at present|these days|the (current|latest|most recent))\b/i;

const WANTS: [Grammar['wants'], RegExp][] = [
  [
    'number',
    /\bhow (many|much|long|old|big|large|far|high|tall)\b|\bwhat (\S+ )?(share|percent|percentage|price|rate|amount|cost|age|salary|number)\b/i,
  ],
  ['time', /^\W*(since |until |by )?when\b|\b(what|which) (date|year|month|day|time)\b/i],
  ['name', /^\W*(\p{L}+ )?(who|whom|whose|which|where)\b/iu],
];
const OPEN = new RegExp(
  `^\\W*(${AUXILIARY}|why|how (${AUXILIARY}))\\b|\\b(summari[sz]e|explain|describe|discuss\\w*|think|opinions?|views?)\\b`,
  'i',
);
const ASKS_PARTY_OR_TIME = /^\W*(to )?(who|whom|when|what (date|day|time))\b/i;
const CORRESPONDS =
  /\b(e-?mail(ed)?|mailed|sen[dt]|forward(ed)?|received|ask(ed)?|tell|told|pass(ed)?|warn(ed)?|invited?|copied|cc'?d|repl(y|ied)|writ(e|ten) to|wrote to)\b/i;

export function readGrammar(question: string): Grammar {
  const text = question.replace(/\s+/g, ' ');
  const form = formOf(text);
  const isAsking = form !== 'statement';
  const description = isAsking ? descriptionIn(text) : undefined;
  // What the describing clause says of a message is not what is asked.
  const asked = description ? text.replace(description.text, '') : text;
  return {
    form,
    wants: (isAsking && WANTS.find(([, pattern]) => pattern.test(text))?.[0]) || 'anything',
    isOpen: isAsking && OPEN.test(askingSentences(text)),
    asksEnvelope: ASKS_PARTY_OR_TIME.test(asked) && CORRESPONDS.test(asked),
    ...(description && { description }),
  };
}

function formOf(text: string): Answer['form'] {
  if (isStatement(text)) return 'statement';
  return LIST.test(text) ? 'list' : LATEST.test(text) ? 'latest' : 'question';
}

/** Nothing supports or refutes a question, a request or a string of keywords. */
function isStatement(text: string): boolean {
  const words = text.trim().split(' ');
  if (ASKS.test(text) || ORDERS.test(text) || words.length < FEWEST_STATEMENT_WORDS) return false;
  return /[.!]\W*$/.test(text) || HAS_AUXILIARY.test(text) || hasVerb(words);
}

/** A past form, or a word in -s that has an object: "causes cancer". */
function hasVerb(words: string[]): boolean {
  const isSentenceCase = /^\p{Lu}/u.test(words[0]);
  return words
    .slice(1, -1)
    .some((word) => isPastForm(word) || (isSentenceCase && /^\p{Ll}{3,}[^su]s$/u.test(word)));
}

const SENTENCE_BREAK = /(?<=[?!]|(?<!\b\p{Lu}\p{Ll}{0,2})\.) (?=\p{Lu})/u;

/** A question without its brackets, and without the sentences around it that ask nothing. */
export function askingSentences(question: string): string {
  if (!question.includes('?')) return question;
  const sentences = question.replace(/ ?\([^()?]*\)/g, '').split(SENTENCE_BREAK);
  return sentences.filter((sentence) => sentence.includes('?')).join(' ');
}
