import { label } from '../text/clean';

export interface Correspondent {
  name?: string;
  address?: string;
}

const ADDRESS = /[\w.+'=-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/;
/** Every passage of a message repeats its recipients. The header has them all. */
const MAX_RECIPIENTS = 200;

export function spell({ name, address }: Correspondent): string {
  return (name && address && name !== address ? `${name} <${address}>` : name || address) ?? '';
}

export function sourceOf(person: Correspondent | undefined): string | undefined {
  return label(person?.name || person?.address);
}

export function recipientsOf(people: Correspondent[]): string[] | undefined {
  const names = new Set(people.flatMap((person) => label(spell(person)) ?? []));
  return names.size > 0 ? [...names].slice(0, MAX_RECIPIENTS) : undefined;
}

/** A person as a quoted header shows one: `Ida Holm [mailto:ida@x.example]`, or Notes' `Ida Holm/Oslo/Acme@Acme`. */
export function writtenPerson(written: string): Correspondent {
  const text = written.slice(0, 300);
  const address = ADDRESS.exec(text)?.[0].replace(/^'/, '');
  const [shown] = text.split(/[<[]|\(?mailto:/);
  const name = (address && shown.includes(address) ? '' : shown.split(/[/@]/)[0]).replace(
    /^[\s"'*,]+|[\s"'*,(]+$/g,
    '',
  );
  return { name: name || undefined, address };
}

/** Outlook parts people with semicolons, because it writes "Holm, Ida". Other programs use commas. */
export function writtenPeople(list: string): Correspondent[] {
  const isOnePerson = /^[\p{L}'-]+, [\p{L}'-]+(?: \p{L}\.?)?(?: <[^<>]*>)?$/u.test(list);
  const people = list.includes(';') || isOnePerson ? list.split(';') : list.match(/(?:"[^"]{0,200}"|[^,])+/g);
  return (people ?? []).slice(0, MAX_RECIPIENTS).map((person) => writtenPerson(person.trim()));
}
