import { hash } from 'node:crypto';
import { type Chart, type ChartNode, type EntityType, TIE_LABELS } from '@trails/contracts';
import { citeTie, type Sources } from './sources';

type Properties = Record<string, (string | null | undefined)[]>;

/** FollowTheMoney has no schema for a bare mail address or phone number. It takes them for an unknown party's. */
const SCHEMAS: Record<EntityType, [schema: string, property?: string]> = {
  person: ['Person'],
  organisation: ['Organization'],
  place: ['Address', 'full'],
  address: ['Address', 'full'],
  email: ['LegalEntity', 'email'],
  phone: ['LegalEntity', 'phone'],
  account: ['BankAccount', 'accountNumber'],
  other: ['LegalEntity'],
};

interface Context {
  caseId: string;
  sources: Sources;
  spellingsOf(entityId: string): string[];
}

/**
 * One entity a line, as `ftm` and Aleph read them. Every tie is an `UnknownLink` with its kind as the role: to call
 * two names in one sentence an `Associate` would say more than the evidence does.
 */
export function* writeFollowTheMoney({ nodes, lines }: Chart, context: Context): Generator<string> {
  // Namesakes in two cases must not become one entity where both are loaded.
  const idOf = (...parts: unknown[]): string => hash('sha1', JSON.stringify([context.caseId, ...parts]));
  for (const node of nodes) {
    if (node.isShown) yield entityLine(idOf(node.id), SCHEMAS[node.type][0], propertiesOf(node, context));
  }
  for (const { ties, strength, isPartial } of lines) {
    for (const tie of ties) {
      const { from, to, kind, relation, count, first, last, fragmentIds } = tie;
      yield entityLine(idOf(from, to, kind, relation), 'UnknownLink', {
        subject: [idOf(from)],
        object: [idOf(to)],
        role: [relation ?? TIE_LABELS[kind]],
        startDate: [first],
        endDate: [last],
        summary: [
          `${TIE_LABELS[kind]}. Passages: ${count}${isPartial ? ' or more' : ''}. Strength of the line: ${strength}.`,
        ],
        description: citeTie(tie, context.sources),
        recordId: fragmentIds,
      });
    }
  }
}

function propertiesOf({ id, label, type }: ChartNode, context: Context): Properties {
  const [schema, property] = SCHEMAS[type];
  const others = context.spellingsOf(id).filter((spelling) => spelling !== label);
  const isMail = (spelling: string): boolean =>
    (schema === 'Person' || schema === 'Organization') && /^\S+@\S+$/.test(spelling);
  return {
    name: [label],
    alias: others.filter((each) => !isMail(each)),
    email: others.filter(isMail),
    ...(property && { [property]: [label] }),
  };
}

function entityLine(id: string, schema: string, all: Properties): string {
  const given = Object.entries(all).map(([name, values]) => [name, values.filter(Boolean)] as const);
  return `${JSON.stringify({ id, schema, properties: Object.fromEntries(given.filter(([, values]) => values.length > 0)) })}\n`;
}
