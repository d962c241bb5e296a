import { strFromU8, unzipSync } from 'fflate';
import { zip } from './files';

type Parts = Record<string, string | Uint8Array>;

/** Each is `[type, target]`, and its id is its key. */
export function relations(links: Record<string, [string, string]>) {
  const listed = Object.entries(links).map(([id, [type, target]]) => {
    const mode = /^\w+:/.test(target) ? ' TargetMode="External"' : '';
    return `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"${mode}/>`;
  });
  return `<Relationships>${listed.join('')}</Relationships>`;
}

/** A zip file with more parts, or with parts that a function rewrites. */
export function amended(
  file: Uint8Array,
  changes: Record<string, Parts[string] | ((xml: string) => string)>,
) {
  const parts: Parts = unzipSync(file);
  for (const [name, change] of Object.entries(changes))
    parts[name] = typeof change === 'function' ? change(strFromU8(parts[name] as Uint8Array)) : change;
  return zip(parts);
}

/** A Word file's parts are given as `type/name`, and each one's id is its name. */
export function withWordParts(file: Uint8Array, parts: Parts) {
  const named = Object.entries(parts).map(([key, data]) => [...key.split('/'), data] as const);
  return amended(file, {
    'word/_rels/document.xml.rels': relations(
      Object.fromEntries(named.map(([type, name]) => [name, [type, name]])),
    ),
    ...Object.fromEntries(named.map(([, name, data]) => [`word/${name}`, data])),
  });
}

export function openDocument(kind: string, body: string, styles = '', parts: Parts = {}) {
  return zip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    'content.xml': `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...parts,
  });
}
