import { UnreadableError } from './unreadable-error';

/** Types that cannot be read, and what to save them as where that helps. */
const SAVE_AS: [extensions: RegExp, format?: string][] = [
  [/^(exe|dll|mp3|mp4|m4a|mov|wav|avi)$/],
  [/^(pages|wpd)$/, '.docx or PDF'],
  [/^numbers$/, '.xlsx or CSV'],
  [/^(ppt|key|epub|xps)$/, 'PDF'],
  [/^svg$/, 'JPEG or PNG'],
  [/^(rar|bz2|xz)$/, 'zip'],
  [/^(olm|nsf)$/, 'mbox'],
];

export function extensionOf(name: string): string {
  return /\.([^./\\]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export function unsupported(name: string): UnreadableError {
  const extension = extensionOf(name);
  const known = SAVE_AS.find(([pattern]) => pattern.test(extension));
  const fault = known
    ? `Files of type .${extension} cannot be read.`
    : 'It is not text, nor any type of file that can be read.';
  return new UnreadableError('unsupported', known?.[1] ? `${fault} Save it as ${known[1]}.` : fault);
}

/** Hidden files, Office's lock files and what desktops leave in folders. */
export function isClutter(name: string): boolean {
  return /^\.(?!\.?$)|^~\$|^(thumbs\.db|desktop\.ini|__MACOSX)$/i.test(name);
}

export function isKnownUnreadable(name: string): boolean {
  return SAVE_AS.some(([pattern]) => pattern.test(extensionOf(name)));
}
