import { wordSet } from '../text/word-list';
import { isIrregularVerb, isPastForm } from './word-forms';

/** Where an English question describes someone without naming them: "the clerk who signed the lease". */
export interface Description {
  text: string;
  /** It has a "who", and so can hardly be anything else. */
  isCertain: boolean;
}

export const AUXILIARY = 'did|does|do|is|are|was|were|has|have|had|can|could|will|would|should';
const NOUNS = `(?:(?!(?:the|an?|${AUXILIARY}) )\\S+ )`;
const PREPOSITION = 'for|by|as|in|at|to|on|with|from|after';
const RELATIVE = new RegExp(`\\b(?:the|an?) ${NOUNS}{1,5}?(?:(who|whom|whose)|that|which|where)\\b`, 'i');
/** "The firm behind…", "the driver seen at…" and "the reporter the gang held" leave the pronoun out. */
const REDUCED = new RegExp(
  `\\bthe ${NOUNS}{1,3}?(?:with|behind|(?<verb>\\p{L}+) (?:${PREPOSITION})|(?<!\\b(?:of|${PREPOSITION}|and|about) )the)\\b`,
  'giu',
);

/** A person is often described by a post alone: "the firm's lawyer", "the head of sales". */
const POSTS =
  'assistant|secretary|deputy|head|boss|chief|leader|director|manager|chair|chairman|president|minister|official|officer|engineer|executive|founder|owner|successor|predecessor|spokesman|spokeswoman|lawyer|witness|member|employee|wife|husband|brother|sister|son|daughter|father|mother';
const BY_POST = new RegExp(
  `\\b(?:(?<!\\b(?:who (?:is|was|are|were)|as) )the ${NOUNS}{0,3}?(?:${POSTS}) (?:of|for|from|to|in)|whoever|^someone)\\b`,
  'i',
);
const BY_OWNER = new RegExp(`\\b(?:the )?(?:\\p{Lu}\\S* )*\\S+['’]s ${NOUNS}{0,2}(?:${POSTS})\\b`, 'u');
const BE = /\b(is|are|was|were) $/i;

const NEEDS_VERB = /\b(did|does|do|will|would|can|could|should) $/i;
const NEEDS_PARTICIPLE = /\b(is|are|was|were|has|have|had) $/i;
/** With the irregular ones, the verbs that are seldom nouns. */
const VERBS = wordSet(`
  do have be work live study earn owe own want plan help serve join die start ask answer reply call claim admit deny
  agree accept refuse propose suggest mention describe cite expect believe receive use need decide announce marry
  attend graduate arrive move stay manage employ hire sign approve recommend belong operate publish try
`);
const BEFORE_NO_VERB = wordSet('to the a an his her their its of who that would will did not');
const CLAUSE_END = /[?:;!]|\.(?=$| \p{Lu}\p{Ll}+ \p{Ll})|, and | when /u;

export function descriptionIn(question: string): Description | undefined {
  const relative = RELATIVE.exec(question);
  const found = relative ?? reducedIn(question) ?? BY_POST.exec(question);
  if (found) return { text: clauseFrom(question, found.index), isCertain: relative?.[1] !== undefined };
  const owned = BY_OWNER.exec(question);
  return owned && owned.index > 0 ? { text: owned[0], isCertain: false } : undefined;
}

function reducedIn(question: string): RegExpExecArray | undefined {
  return [...question.matchAll(REDUCED)].find(({ index, groups, 0: words }) => {
    if (!groups?.verb) return true;
    // In "was the suit settled for", the past form is the question's own verb.
    const hasLaterVerb = question
      .slice(index + words.length)
      .split(/\W+/)
      .some(isPastForm);
    return isPastForm(groups.verb) && (hasLaterVerb || !BE.test(question.slice(0, index)));
  });
}

/** After "where did" or "when was", the description ends where the question's own verb comes. */
function clauseFrom(question: string, start: number): string {
  const before = question.slice(0, start);
  const words = question.slice(start).split(CLAUSE_END, 1)[0].split(' ');
  const mayBeVerb = (at: number): boolean => at > 2 && !BEFORE_NO_VERB.has(words[at - 1]);
  let end = -1;
  if (NEEDS_VERB.test(before)) {
    end = words.findIndex((word, at) => mayBeVerb(at) && (VERBS.has(word) || isIrregularVerb(word)));
    if (end < 0) end = words.length - 1;
  } else if (
    NEEDS_PARTICIPLE.test(before) &&
    words.filter((word) => isPastForm(word) || word === 'was').length > 1
  ) {
    end = words.findLastIndex((word, at) => at >= words.length - 2 && mayBeVerb(at) && isPastForm(word));
  }
  return words
    .slice(0, end > 0 ? end : undefined)
    .join(' ')
    .replace(/,$/, '');
}
