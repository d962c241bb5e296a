const CELL = /(?<=^|; )([^:;\n]{1,40}): /;
const SENDER = /^(?:from|sender)(?:[ _]?(?:name|address|e-?mail))?$/i;
const RECIPIENT = /^(?:to|b?cc|recipients?|receiver)(?:[ _]?(?:name|address|e-?mail))?$/i;
const SUBJECT = /^subject$/i;
const BODY = /^(?:message|body|text|content)$/i;
const HAS_SENDER = /(?:^|; )(?:from|sender)[^:;]{0,8}: /i;

interface RowMessage {
  sender: string;
  recipients: string[];
  subject?: string;
  body: string;
}

/** "Ida Holm, Piet Tern" are two people, and "Holm, Ida" is one. */
function peopleIn(list: string): string[] {
  if (list.includes(';')) return list.split(';');
  const parts = list.split(',');
  return parts.every((part) => /@|\S\s+\S/.test(part))
    ? parts
    : list.split(/,(?<=(?:@[^\s,]{1,255}|\d{4}),)/);
}

export const mayBeMessage = (row: string): boolean => HAS_SENDER.test(row);

/** A row of a mail log or a message export. Journeys and payments have a From and a To too, but no subject or text. */
export function readRowMessage(row: string): RowMessage | undefined {
  const parts = row.split(CELL);
  const cells = (column: RegExp): string[] =>
    parts.flatMap((part, at) => (at % 2 === 1 && column.test(part) ? parts[at + 1].replace(/; $/, '') : []));
  const [[sender], lists, [subject], [body]] = [SENDER, RECIPIENT, SUBJECT, BODY].map(cells);
  if (!sender || lists.length === 0 || !(subject ?? body ?? sender.includes('@'))) return undefined;
  const people = lists.flatMap(peopleIn);
  const recipients = [...new Set(people.map((person) => person.trim()).filter(Boolean))];
  return { sender, recipients, subject, body: body ?? '' };
}
