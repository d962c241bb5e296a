import { timeOf, type CardProperty } from '../cards/card-time';
import { parseCards, type Card } from '../cards/parse-cards';
import { passagesOf } from '../chats/chat';
import type { Voice } from '../conversation/voices';
import { ORNAMENT_BYTES } from '../limits';
import { recipientsOf, sourceOf, spell, type Correspondent } from '../mail/correspondents';
import { fieldsText } from '../tables/add-table';
import { fileName, label, singleLine } from '../text/clean';
import { MAX_PASSAGE_CHARS } from '../text/split';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

const LABELS = new Map(
  Object.entries({
    ...{ fn: 'Name', n: 'Name', tel: 'Phone', adr: 'Address', label: 'Address', org: 'Organisation' },
    ...{
      title: 'Job title',
      bday: 'Birthday',
      url: 'Website',
      impp: 'Messaging',
      geo: 'Position',
      rev: 'Changed',
    },
    ...{ summary: 'Subject', dtstart: 'Start', dtend: 'End', rrule: 'Repeats', exdate: 'Except on' },
    ...{
      organizer: 'Organiser',
      attach: 'Attachment',
      'recurrence-id': 'In place of',
      'x-alt-desc': 'Description',
    },
  }),
);
const BOOKKEEPING =
  /^(version|prodid|uid|dtstamp|sequence|transp|class|priority|x-ablabel|x-abuid|x-abadr|x-(ms|microsoft|moz|apple|google)-.*)$/;
const UNSAID_TYPES = /^(voice|internet|pref)$/i;

/** vCard and iCalendar files. Each contact, event or task is a row. */
export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const { cards, faults } = await parseCards(bytes);
  if (cards.length === 0) throw new Error(faults[0] ?? 'it has no entry.');
  const builder = new TextBuilder();
  for (const fault of faults) builder.warn(fault);
  const children: SourceFile[] = [];
  const entries = cards.flatMap((card) =>
    card.name === 'vcalendar' ? card.getAllSubcomponents().filter(({ name }) => name !== 'vtimezone') : card,
  );
  for (const [index, entry] of entries.entries()) {
    const row = index + 1;
    const files = entry.getAllProperties().filter(isFile);
    for (const file of files) {
      const content = Buffer.from(String(file.jCal[3]).replace(/^data:[^,]*,/, ''), 'base64');
      const name = file.getFirstParameter('x-filename') || file.getFirstParameter('filename') || file.name;
      if (file.name === 'attach' || (file.name !== 'key' && content.length >= ORNAMENT_BYTES))
        children.push({ name: fileName(`entry ${row}/${name}`), bytes: content });
    }
    const fields = fieldsOf(entry);
    const text = fieldsText(fields);
    for (const passage of passagesOf(text, { start: 0, end: text.length }, { row }, voiceOf(entry)))
      builder.record(text.length > MAX_PASSAGE_CHARS ? passage : { ...passage, fields });
  }
  return { ...builder.finish(), children };
}

function parametersOf(property: CardProperty, ...names: string[]): string[] {
  return names.flatMap((name) => (property.getParameter(name) as string | string[] | undefined) ?? []);
}

function isFile(property: CardProperty): boolean {
  const [, , , value] = property.jCal as unknown[];
  const encodings = parametersOf(property, 'encoding', 'type');
  return (
    encodings.some((word) => /^(b|base64)$/i.test(word)) ||
    (typeof value === 'string' && /^data:[^,]*;base64,/.test(value))
  );
}

function voiceOf(entry: Card): Voice {
  const start = entry.getFirstProperty('dtstart') ?? entry.getFirstProperty('due');
  const name = ['summary', 'fn', 'n'].map((each) => entry.getFirstProperty(each)).find(Boolean);
  return {
    title: label(name && valueOf(name)),
    date: start ? timeOf(start) : undefined,
    source: sourceOf(entry.getAllProperties('organizer').map(personOf)[0]),
    recipients: recipientsOf(entry.getAllProperties('attendee').map(personOf)),
  };
}

function fieldsOf(entry: Card): [string, string][] {
  const groupOf = (property: CardProperty): string | undefined => property.getFirstParameter('group');
  // Apple names a field in another line of the same group.
  const customLabels = new Map(
    entry
      .getAllProperties('x-ablabel')
      .map((each) => [groupOf(each), valueOf(each).replace(/_\$!<|>!\$_/g, '')]),
  );
  const fullName = entry.getAllProperties('fn').map(valueOf).join(' ');
  const hasDescription = entry.hasProperty('description');
  return entry.getAllProperties().flatMap((property): [string, string][] => {
    const { name } = property;
    if (BOOKKEEPING.test(name) || isFile(property) || (name === 'x-alt-desc' && hasDescription)) return [];
    const value = valueOf(property);
    if (!value || (name === 'n' && value.split(' ').every((word) => fullName.includes(word)))) return [];
    const custom = groupOf(property) && customLabels.get(groupOf(property));
    const kinds = [custom, ...parametersOf(property, 'type', 'partstat')].flatMap((kind) =>
      kind && !UNSAID_TYPES.test(kind) ? kind.replace(/^x-/i, '').toLowerCase() : [],
    );
    const column =
      LABELS.get(name) ?? name.replace(/^x-/, '').replace(/^./, (letter) => letter.toUpperCase());
    return [[singleLine(kinds.length > 0 ? `${column} (${kinds.join(', ')})` : column), value]];
  });
}

function valueOf(property: CardProperty): string {
  const { name, type } = property;
  if (name === 'organizer' || name === 'attendee') return singleLine(spell(personOf(property)));
  if (type === 'recur') return property.toICALString().replace(/^[^:]*:/, '');
  const values = (property.jCal as unknown[]).slice(3);
  const [family, given, middle, prefix, suffix] = values.flat();
  const parts = name === 'n' ? [prefix, given, middle, family, suffix] : values;
  const text = parts
    .flat(2)
    .map((part) =>
      (typeof part === 'object' ? JSON.stringify(part) : String((part as string | undefined) ?? '')).replace(
        /T::$|^tel:/,
        '',
      ),
    );
  const time = values.length === 1 ? timeOf(property) : undefined;
  return (
    time ??
    singleLine(
      text
        .filter(Boolean)
        .join(name === 'n' ? ' ' : ', ')
        .replace(/\\n/gi, ' '),
    )
  );
}

function personOf(property: CardProperty): Correspondent {
  return {
    name: property.getFirstParameter('cn'),
    address: String(property.jCal[3]).replace(/^mailto:/i, ''),
  };
}
