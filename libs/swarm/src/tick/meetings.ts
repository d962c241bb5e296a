import { SHARED_NAME, statedEdge, times } from '@trails/graph';
import { stepsOf, type Chain } from '../terrain/chain';
import { scoreStep } from '../terrain/score-steps';
import type { Terrain } from '../terrain/terrain';

/**
 * Where trails cross. A person may be in hundreds of mails, too many to link, and none need hold a word of the
 * question. But once joins have marked several people, the one fragment that brings them together stands out.
 * Returns a step to it from each join that ends on one of them.
 */
export function stepsToMeeting(terrain: Terrain, joins: Chain[]): Chain[] {
  const { matcher, names, fragments, declared } = terrain.graph;
  const subjectOf = ({ place }: Chain): number => names.subjects[place.fragment];
  const halves = joins.flatMap(stepsOf);
  const people = new Set(
    halves.map(subjectOf).filter((name) => name >= 0 && names.dictionary.wordCount(name) > 1),
  );
  const documents = new Set(halves.map(({ place }) => fragments.segmentOf[place.fragment]));
  const meeting = matcher.meetingOf(
    [...people],
    (at) => terrain.allows(at) && !documents.has(fragments.segmentOf[at]),
  );
  if (!meeting) return [];
  const { fragment, present, closeness } = meeting;
  return joins
    .filter((join) => present.includes(subjectOf(join)) && !declared.covers(join.place.fragment, fragment))
    .map((join) => {
      const others = present.filter((name) => name !== subjectOf(join)).map((name) => names.spell(name));
      const reason = `both name ${names.spell(subjectOf(join))}, here together with ${others.join(', ')}`;
      const edge = statedEdge(fragment, SHARED_NAME, closeness, reason);
      const step = scoreStep(terrain, join, edge, times(closeness, terrain.parameters.meetingBonus));
      step.promise = join.promise + step.reliability;
      // Any step further would lead to another person, and belongs to that one's chain.
      step.extensions = [];
      return step;
    });
}
