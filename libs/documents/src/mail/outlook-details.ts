import { isoDateTime } from '../metadata/dates';

/** What Outlook shows beside the notes of an item that is no mail. Ids from 0x8000 up are long ids. */
const DETAILS: [messageClass: RegExp, ids: Record<string, number>][] = [
  [
    /^IPM\.(Contact|DistList)/i,
    {
      Name: 0x3001,
      'Given name': 0x3a06,
      Surname: 0x3a11,
      Nickname: 0x3a4f,
      Company: 0x3a16,
      Department: 0x3a18,
      'Job title': 0x3a17,
      Office: 0x3a19,
      Email: 0x8083,
      'Email 2': 0x8093,
      'Email 3': 0x80a3,
      Messaging: 0x8062,
      Phone: 0x3a1a,
      'Work phone': 0x3a08,
      'Work phone 2': 0x3a1b,
      'Company phone': 0x3a57,
      'Home phone': 0x3a09,
      'Home phone 2': 0x3a2f,
      Mobile: 0x3a1c,
      'Other phone': 0x3a1f,
      Pager: 0x3a21,
      'Work fax': 0x3a24,
      'Home fax': 0x3a25,
      Address: 0x3a15,
      'Home address': 0x801a,
      'Work address': 0x801b,
      'Other address': 0x801c,
      Street: 0x3a29,
      City: 0x3a27,
      'Postal code': 0x3a2a,
      Country: 0x3a26,
      Website: 0x3a51,
      'Personal website': 0x3a50,
      Birthday: 0x3a42,
      Anniversary: 0x3a41,
      Spouse: 0x3a48,
      Manager: 0x3a4e,
      Assistant: 0x3a30,
    },
  ],
  [
    /^IPM\.(Appointment|Schedule|OLE\.CLASS)/i,
    { Start: 0x820d, End: 0x820e, Location: 0x8208, Repeats: 0x8232 },
  ],
  [/^IPM\.Task/i, { Start: 0x8104, Due: 0x8105, Completed: 0x810f, Owner: 0x811f }],
];

/** The sets of named properties for appointments, tasks and contacts. No long id is in two of them. */
export const NAMED_SETS = /^0006200[234]-/;

const FILE_TIME_EPOCH_MS = Date.UTC(1601, 0, 1);

/** Windows counts tenths of a microsecond since 1601. */
export function fileTime(bytes: Buffer): Date {
  return new Date(FILE_TIME_EPOCH_MS + Number(bytes.readBigUInt64LE() / 10_000n));
}

export function itemDetails(messageClass: string, property: (id: number) => unknown): string[] {
  const ids = DETAILS.find(([pattern]) => pattern.test(messageClass))?.[1] ?? {};
  return Object.entries(ids).flatMap(([name, id]) => {
    const value = property(id);
    // The year 4501 is Outlook's "None".
    const shown =
      value instanceof Date && value.getUTCFullYear() < 4500 ? isoDateTime(value.getTime()) : value;
    return typeof shown === 'string' && shown.trim()
      ? `${name}: ${shown.trim().replace(/\r?\n/g, ', ')}`
      : [];
  });
}

export function unreadParts(messageClass: string): string[] {
  return /^IPM\.DistList/i.test(messageClass) ? ['The members of this contact group were not read.'] : [];
}
