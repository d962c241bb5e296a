import { extensionOf, isKnownUnreadable } from './file-names';
import { MAIL_START } from './mail/signature';
import type { PagedFile } from './pages/paged-file';
import type { Reader, SourceFile } from './types';

export interface Format {
  /** As it reads in "This file could not be read as ...". */
  label: string;
  extensions: string[];
  /** How such a file starts. It outranks the name, so a file under a wrong name is still read. */
  signature?: RegExp;
  /** As `signature`, for a file whose name says nothing. */
  hint?: RegExp;
  /** Read in one pass by code that cannot hang, so the command line needs no second process for it. */
  simple?: true;
  /** May hold other files, or unpack to much more than its size. */
  expands?: true;
  /** Each format's library loads on first use, so that a search of text files starts quickly. */
  load(): Promise<{ read: Reader; open?: (bytes: Uint8Array) => Promise<PagedFile> }>;
}

const START_BYTES = 1024;

const PLAIN: Format = {
  label: 'text',
  extensions: ['txt', 'text', 'log'],
  simple: true,
  load: () => import('./readers/plain'),
};

/* eslint-disable no-control-regex */
const FORMATS: Format[] = [
  {
    label: 'a PDF',
    extensions: ['pdf'],
    signature: /^\s*%PDF-/,
    expands: true,
    load: () => import('./readers/pdf'),
  },
  {
    label: 'an image',
    extensions: ['png', 'jpg', 'jpeg', 'tif', 'tiff', 'webp', 'gif', 'avif'],
    signature: /^(\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF[^]{4}WEBP|[^]{4}ftypavi[fs])/,
    load: () => import('./readers/image'),
  },
  {
    label: 'a HEIC photo',
    extensions: ['heic', 'heif'],
    signature: /^[^]{4}ftyp(hei[cx]|hev[cx]|m[is]f1)/,
    load: () => import('./readers/heic'),
  },
  {
    label: 'a bitmap',
    extensions: ['bmp', 'dib'],
    signature: /^BM[^]{12}[\x0c(48@l|]\0{3}/,
    load: () => import('./readers/bitmap'),
  },
  {
    label: 'a Word, Excel, PowerPoint, OpenDocument or zip file',
    extensions: ['zip', 'docx', 'docm', 'xlsx', 'xlsm', 'xlsb', 'pptx', 'odt', 'ods', 'odp'],
    signature: /^PK(\x03\x04|\x05\x06)/,
    expands: true,
    load: () => import('./readers/zip'),
  },
  {
    label: 'an Outlook message or an old Office file',
    extensions: ['msg'],
    signature: /^\xd0\xcf\x11\xe0/,
    expands: true,
    load: () => import('./readers/compound'),
  },
  {
    label: 'an Excel workbook',
    extensions: [],
    signature: /^[^<]{0,3}<\?xml[^]*<(\w+:)?Workbook[^>]*urn:schemas-microsoft-com:office:spreadsheet/,
    load: () => import('./readers/workbook'),
  },
  {
    label: 'a tar or 7z archive',
    extensions: ['tar', '7z'],
    signature: /^(7z\xbc\xaf\x27\x1c|[^]{257}ustar[\0 ][0 ])/,
    expands: true,
    load: () => import('./readers/archive'),
  },
  {
    label: 'a gzip file',
    extensions: [],
    signature: /^\x1f\x8b\x08/,
    expands: true,
    load: () => import('./readers/gzip'),
  },
  {
    label: 'RTF',
    extensions: ['rtf'],
    signature: /^(\xef\xbb\xbf)?\s*\{\\rtf/,
    expands: true,
    load: () => import('./readers/rtf'),
  },
  {
    label: 'an Outlook data file',
    extensions: ['pst', 'ost'],
    signature: /^!BDN[^]{4}S[MO]/,
    expands: true,
    load: () => import('./readers/outlook-store'),
  },
  {
    label: 'a mailbox',
    extensions: ['mbox', 'mbx'],
    signature: /^From \S+ +\w{3} \w{3} +\d\d? \d\d:\d\d.*\r?\n[\w-]+: /,
    hint: /^From \S+ .*\r?\n[\w-]+: /,
    expands: true,
    load: () => import('./readers/mailbox'),
  },
  {
    label: 'mail',
    extensions: ['eml', 'emlx', 'mht', 'mhtml', 'tnef'],
    signature: MAIL_START,
    hint: /^(Received|Return-Path|Delivered-To|Message-ID|MIME-Version):/i,
    expands: true,
    load: () => import('./readers/mail'),
  },
  {
    label: 'contacts or a calendar',
    extensions: ['vcard', 'ics', 'ical', 'vcs'],
    // Genetics has a .vcf too, which is text.
    signature: /^(\xef\xbb\xbf)?\s*BEGIN:V(CARD|CALENDAR)|^\xff\xfeB\0E\0G\0I\0N\0:\0V\0C\0A/i,
    expands: true,
    load: () => import('./readers/cards'),
  },
  {
    label: 'a table',
    extensions: ['csv', 'tsv', 'tab'],
    // Many programs export such a table under the name `.xls`.
    hint: /^([^\0-\x1f<]+\t[^\0-\n]*(\t[^\0-\n]*)*\n){2}/,
    simple: true,
    load: () => import('./readers/csv'),
  },
  {
    label: 'JSON',
    extensions: ['json', 'jsonl', 'ndjson'],
    // An imported document keeps the name of its original.
    signature: /^\{"format":"pheromone-trails-case"/,
    simple: true,
    load: () => import('./readers/json'),
  },
  {
    label: 'HTML',
    extensions: ['html', 'htm', 'xhtml'],
    hint: /^\W*<(!doctype html|html|table)/i,
    load: () => import('./readers/html'),
  },
  { label: 'Markdown', extensions: ['md', 'markdown'], load: () => import('./readers/markdown') },
  PLAIN,
];
/* eslint-enable no-control-regex */

function namedFormat(name: string): Format | undefined {
  const extension = extensionOf(name);
  return FORMATS.find(({ extensions }) => extensions.includes(extension));
}

/** Undefined for a type that is known not to be readable. */
export function formatOf({ name, bytes }: SourceFile): Format | undefined {
  const start = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, START_BYTES)).toString(
    'latin1',
  );
  const format =
    FORMATS.find(({ signature }) => signature?.test(start)) ??
    namedFormat(name) ??
    FORMATS.find(({ hint }) => hint?.test(start));
  return format ?? (isKnownUnreadable(name) ? undefined : PLAIN);
}

/** Lower for a format that makes more of the same bytes. */
export function rankOf(format: Format | undefined): number {
  return format ? FORMATS.indexOf(format) : FORMATS.length;
}
