import type { Corridor, EntityType, PathStep, TieKind } from '../engine';

export const TIE_LABELS: Record<TieKind, string> = {
  drawn: 'Drawn by an analyst',
  'wrote-to': 'Wrote to',
  'same-row': 'In the same row',
  'same-sentence': 'Named in one sentence',
  'same-surname': 'Same surname',
  'wrote-about': 'Wrote about',
  'same-passage': 'Named in one passage',
};

const WORDS_OF_BOTH: Partial<Record<TieKind, string>> = {
  'same-row': 'are in the same row',
  'same-sentence': 'are named in one sentence',
  'same-surname': 'share a surname, which may be chance',
  'same-passage': 'are named in one passage',
};

export const isDirected = (kind: TieKind): boolean => WORDS_OF_BOTH[kind] === undefined;

/** Such as "Ines Harrow wrote to Tomas Reed". */
export function describeTie({
  from,
  to,
  kind,
  isReversed,
  relation,
}: Pick<PathStep, 'from' | 'to' | 'kind' | 'relation'> & { isReversed?: boolean }): string {
  if (!isDirected(kind)) return `${from.label} and ${to.label} ${WORDS_OF_BOTH[kind]}`;
  const [first, second] = isReversed ? [to.label, from.label] : [from.label, to.label];
  if (kind === 'drawn') return `${first} “${relation}” ${second}, as an analyst has drawn it`;
  return `${first} ${TIE_LABELS[kind].toLowerCase()} ${second}`;
}

/** Such as "Ines Harrow – Orla Quill – Viktor Szabo". */
export function describePath({ steps }: Corridor): string {
  const labels = [
    steps[0].tie?.from.label,
    ...steps.map(({ tie }, at) => tie?.to.label ?? steps.at(at + 1)?.tie?.from.label),
  ];
  return labels.map((label) => label ?? '…').join(' – ');
}

export const connectionQuestion = (one: string, other: string): string =>
  `How are ${one} and ${other} connected?`;

/** On the screen and in a picture alike. They stand out on white and on black. */
export const NODE_COLOURS: Record<EntityType, string> = {
  person: '#2f7ed8',
  organisation: '#d9650d',
  place: '#2b9a55',
  email: '#9257d6',
  phone: '#9257d6',
  account: '#c2408c',
  address: '#2b9a55',
  other: '#7d848c',
};
