import type { Turn } from './voices';

const MIN_TURNS = 3;
const MAX_MEAN_TURN_CHARS = 10_000;
const MAX_NAME_WORDS = 8;
const SAMPLE_CHARS = 400;

const CLOCK = String.raw`[[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?[\])]?`;
const NAME = String.raw`[\p{Lu}\p{Lo}][\p{L}\p{M}\d.,'’#&/ -]{0,70}?`;
/** Each form has the speaker's name as its one group. */
const FORMS = [
  // An office or a time may follow the name.
  String.raw`(?:\*\*)?(${NAME})(?: ?[([][^:\n]{1,160}[)\]])?(?: ${CLOCK})?(?:\*\*)? ?(?::(?=\s|\*\*)|：)`,
  // Depositions, the notes of online meetings, and subtitles.
  String.raw`([QA])(?:\.[ \t]|\t| {2})`,
  String.raw`\[?(${NAME})\]?[ \t]{1,4}${CLOCK}[ \t]{0,4}$`,
  String.raw`<v ([^>\n]{1,70})>`,
];
/** A line number or a time may come first. */
const TURN = new RegExp(
  String.raw`^[ \t]{0,40}(?:\d{1,4}[ \t]{1,20}|${CLOCK}[ \t-]{1,4}|>> ?)?(?:${FORMS.join('|')})`,
  'gmu',
);
const PARTICLE =
  /^(of|the|for|and|van|von|de[nrl]?|d[aiou]|dos|l[ae]|al|el|bin|ibn|ap|ab|ter?|zu|y|hon\.|members?)$/;

/** Words that label a value or open a remark. A label that ends in one names no speaker. */
export const NOT_A_SPEAKER = new RegExp(
  `(?:^| )(?:${(
    'name date time location place venue address phone tel fax e-?mail subject title re from to cc sent case ' +
    'number no id ref reference status type category summary description detail comment note remark present ' +
    'attendee participant apologies duration source url step example warning error info debug caution tip item ' +
    'action result finding recommendation response problem solution issue cause reason risk impact decision ' +
    'background conclusion purpose objective total amount price update answer question first second third ' +
    'finally however quote p\\.?s exhibit section chapter article page figure table pro con input output ' +
    'feedback review message text body topic agenda request resolution complaint ' +
    'datum ort betreff hinweis anmerkung frage antwort objet lieu remarque fecha asunto nota'
  ).replaceAll(' ', '|')})s?\\.?(?: #?\\d+)?$`,
  'i',
);
/** People who talk ask questions, and speak of themselves and of each other. */
const TALK =
  /[?？؟我你私]|(?<![\p{L}])(?:I|[Ww]e|[Yy]ou|[Mm]y|[Yy]es|[Tt]hanks?|[Ii]ch|[Ww]ir|[Jj]a|[Nn]ein|[Jj]e|[Nn]ous|[Vv]ous|[Oo]ui|[Yy]o|[Uu]sted|[Ss]í|[Ii]k|[Ee]u|[Ii]o|[Яя]|[Мм]ы|[Вв]ы|[Дд]а)(?![\p{L}])/u;

interface Labelled {
  start: number;
  speechStart: number;
  name: string;
}

/** The turns of a transcript, or undefined for text of any other shape. */
export function speakerTurns(text: string): Turn[] | undefined {
  const labelled: Labelled[] = [];
  const roles = new Map<string, string>();
  let fieldCount = 0;
  for (const match of plainSpaces(text).matchAll(TURN)) {
    const written = match.slice(1).join('').trim();
    // In a deposition, "BY MS. HOLM:" says who asks the questions that follow.
    const examiner = /^BY (.+)/i.exec(written)?.[1];
    if (examiner) roles.set('Q', examiner).set('A', 'THE WITNESS');
    const name = examiner ?? roles.get(written) ?? written;
    if (!NOT_A_SPEAKER.test(name)) {
      if (isName(name))
        labelled.push({ start: match.index, speechStart: match.index + match[0].length, name });
    } else if (labelled.length > 0) fieldCount++;
  }
  const counts = new Map<string, number>();
  for (const { name } of labelled) counts.set(name, (counts.get(name) ?? 0) + 1);
  const spoken = labelled.filter(
    ({ name, start }, index) => counts.get(name) !== 1 || index === 0 || !continuesSentence(text, start),
  );
  if (fieldCount > spoken.length / 3 || !isTalk(text, spoken, counts)) return undefined;
  return [{ start: 0, voice: {} }, ...spoken.map(({ start, name }) => ({ start, voice: { source: name } }))];
}

/** No offset moves. */
export function plainSpaces(text: string): string {
  return text.replace(/[\u00a0\u202f]/g, ' ');
}

function isName(name: string): boolean {
  const words = name.split(/ +/);
  return (
    words.length <= MAX_NAME_WORDS &&
    words.every((word) => /^(?:[dl]['’]|al-|el-)?[\p{Lu}\p{Lo}\d#&-]/u.test(word) || PARTICLE.test(word))
  );
}

/** A wrapped line may happen to begin with a name and a colon. */
function continuesSentence(text: string, lineStart: number): boolean {
  return /[^\n]{50}[\p{Ll},] ?\n$/u.test(text.slice(Math.max(0, lineStart - 60), lineStart));
}

/** Several people take turns through most of the text, and what they say is speech. */
function isTalk(text: string, turns: Labelled[], counts: Map<string, number>): boolean {
  if (turns.length < MIN_TURNS) return false;
  const speeches = turns.map(({ speechStart }, index) =>
    text.slice(speechStart, Math.min(turns[index + 1]?.start ?? Infinity, speechStart + SAMPLE_CHARS)),
  );
  const share = (count: number): number => count / turns.length;
  const returning = turns.filter(({ name }) => counts.get(name) !== 1);
  const opening = turns[0].start;
  return (
    counts.size > 1 &&
    share(returning.length) >= 0.35 &&
    share(speeches.filter((speech) => TALK.test(speech)).length) >= 0.4 &&
    (opening < text.length / 2 || opening < 1000) &&
    (text.length - opening) / turns.length < MAX_MEAN_TURN_CHARS
  );
}
