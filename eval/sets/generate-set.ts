import { Vocabulary } from '../planted/vocabulary';
import { Random, times } from '../random';
import type { Question, QuestionSet } from './question-set';

const RELATION_COUNT = 12;
const MENTIONS_PER_PASSAGE = 3;

/**
 * A set that needs no download. Each passage is about one subject, and names three others, each beside
 * a word for their relation. Half of the questions ask about a subject; the rest name only a subject and
 * a relation, and need the passage at the far end too.
 */
export function generateSet(seed: string, passageCount: number, questionCount: number): QuestionSet {
  const random = new Random(seed);
  const vocabulary = new Vocabulary(random);
  const relations = times(RELATION_COUNT, () => vocabulary.word());
  const names = times(passageCount, () => vocabulary.name());
  const mentions = names.map((_, subject) =>
    random
      .shuffled(relations)
      .slice(0, MENTIONS_PER_PASSAGE)
      .map((relation) => ({
        relation,
        other: (subject + random.integer(1, passageCount - 1)) % passageCount,
      })),
  );
  const records = names.map((name, subject) => {
    const facts = mentions[subject].map(({ relation, other }) =>
      vocabulary.sentence([`${relation} ${names[other]}`]),
    );
    return { _id: `p${subject}`, title: name, text: `${name} is a ${vocabulary.word()}. ${facts.join(' ')}` };
  });
  const subjects = random.shuffled([...names.keys()]).slice(0, questionCount);
  const questions = subjects.map((subject, index): Question => {
    const { relation, other } = random.pick(mentions[subject]);
    const chain = index % 2 === 0 ? [subject, other] : [subject];
    return {
      id: `q${index}`,
      text: chain.length > 1 ? `What is the ${relation} of ${names[subject]}?` : `What is ${names[subject]}?`,
      gold: new Map(chain.map((passage) => [`p${passage}`, 1])),
      answers: [],
      hops: chain.length,
    };
  });
  return { name: 'generated', haystacks: [{ records, questions }] };
}
