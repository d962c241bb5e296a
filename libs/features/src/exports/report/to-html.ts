import { type Cite, citeMark, type Span } from '@trails/contracts';
import { escapeMarkup } from '../xml-text';
import { anchorOf, type Block, type IndexEntry, linksOf, type Quotation, type Report } from './blocks';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE = `
@page { margin: 20mm; @bottom-right { content: counter(page) " of " counter(pages); font: 9pt system-ui, sans-serif; color: #49534f } }
body { max-width: 46em; margin: 3em auto; padding: 0 1em; background: #fff; color: #1c2321; font: 11pt/1.5 Georgia, serif; overflow-wrap: anywhere }
h1 { font-size: 20pt; line-height: 1.2; margin: 0 0 .3em }
h2 { margin: 1.6em 0 .6em; border-bottom: 1px solid #c9cec9; font-size: 14pt }
h3 { margin: 1.4em 0 .3em; font-size: 11pt }
h4 { margin: 1.2em 0 .3em; font: 600 10pt system-ui, sans-serif }
h1, h2, h3, h4, .lead { break-after: avoid }
p, blockquote, td { white-space: pre-wrap }
figure { margin: .5em 0 1em }
figure, tr { break-inside: avoid }
blockquote { margin: 0 0 3pt; padding-left: 11pt; border-left: 3px solid #b86a00 }
blockquote.contrary { border-color: #ad342a }
blockquote + figcaption { padding-left: calc(11pt + 3px) }
mark { background: #fae3b0; color: inherit; print-color-adjust: exact }
figcaption i { display: block }
img { display: block; max-width: 100%; max-height: 150mm; margin: auto }
.note, .lead, .warning, figcaption, table { font: 9pt/1.45 system-ui, sans-serif; color: #49534f }
.lead { margin: .4em 0; color: inherit }
.warning { color: #ad342a; font-size: 10pt; font-weight: 600 }
table { border-spacing: 0 3pt }
th { width: 11em; padding: 0 1em 0 0; text-align: left; vertical-align: top; white-space: nowrap }
a { color: #1b574b }
a.cite { font-family: system-ui, sans-serif; font-size: 9pt; font-weight: 600; text-decoration: none; white-space: nowrap }
.flag, a.flag { color: #ad342a; font-weight: 600 }
figcaption span.flag { display: block }
li > p { margin: .2em 0 }
.wide { overflow-x: auto }
.grid { width: 100%; margin: .5em 0; border-collapse: collapse; color: inherit }
.grid th, .grid td { padding: 3pt 4pt; border-bottom: 1px solid #c9cec9; vertical-align: top }
.grid td { overflow-wrap: break-word }
.grid td:first-child { min-width: 6em }
.exhibit { break-inside: avoid }
.exhibit p { margin: 0 }
:target { background: #fae3b0 }
@media print { body { max-width: none; margin: 0; padding: 0 } }`;

const TAGS = { title: 'h1', heading: 'h2', subheading: 'h3', label: 'h4', paragraph: 'p' };

type Links = ReturnType<typeof linksOf>;

const figure = (content: string, caption: string[]): string =>
  `<figure>${content}<figcaption>${caption.join(' ')}</figcaption></figure>`;

function citeLink(cite: Cite, links: Links): string {
  const address = escapeMarkup(links.get(cite.number) ?? `#${anchorOf(cite)}`);
  const title = escapeMarkup([cite.label, cite.flag].filter(Boolean).join('. '));
  return `<a class="cite${cite.flag ? ' flag' : ''}" href="${address}" title="${title}">${citeMark(cite)}</a>`;
}

function line(spans: Span[], links: Links): string {
  const wrap = (tag: string, isOn: boolean | undefined, inner: string): string =>
    isOn ? `<${tag}>${inner}</${tag}>` : inner;
  return spans
    .map(
      ({ text, bold, italic, cite }) =>
        wrap('strong', bold, wrap('em', italic, escapeMarkup(text))) + (cite ? citeLink(cite, links) : ''),
    )
    .join('');
}

const lit = (pieces: string[]): string =>
  pieces
    .map((piece, index) => (index % 2 === 1 ? `<mark>${escapeMarkup(piece)}</mark>` : escapeMarkup(piece)))
    .join('');

function quotation({ pieces, contrary, cite, citation, remarks }: Quotation, links: Links): string {
  return figure(`<blockquote dir="auto"${contrary ? ' class="contrary"' : ''}>${lit(pieces)}</blockquote>`, [
    ...(cite ? [citeLink(cite, links)] : []),
    escapeMarkup(citation),
    ...(cite?.flag ? [`<span class="flag">${escapeMarkup(cite.flag)}</span>`] : []),
    ...remarks.map((remark) => `<i dir="auto">${escapeMarkup(remark)}</i>`),
  ]);
}

function exhibit({ number, name, about, cites, sha256, path, absence }: IndexEntry, links: Links): string {
  const lines = [
    escapeMarkup(about),
    ...cites.map(
      (cite) => `<span id="${anchorOf(cite)}">${citeLink(cite, links)} ${escapeMarkup(cite.label)}</span>`,
    ),
    path && `File: <a href="${escapeMarkup(path)}">${escapeMarkup(path)}</a>`,
    sha256 && `SHA-256: ${sha256}`,
    absence && `<span class="flag">${escapeMarkup(absence)}</span>`,
  ];
  const details = lines.filter(Boolean).map((text) => `<p class="note">${text}</p>`);
  return `<section class="exhibit"><h3>Exhibit ${number}: ${escapeMarkup(name)}</h3>${details.join('')}</section>`;
}

function render(block: Block, links: Links): string {
  switch (block.kind) {
    case 'quotation':
      return quotation(block, links);
    case 'picture':
      return figure(
        `<img alt="${escapeMarkup(block.label)}" src="data:image/png;base64,${block.picture.png}">`,
        [escapeMarkup(block.caption)],
      );
    case 'prose': {
      const tag = block.level ? `h${block.level + 1}` : 'p';
      return `<${tag} dir="auto">${line(block.spans, links)}</${tag}>`;
    }
    case 'list': {
      const items = block.items
        .map((item) => `<li>${item.map((each) => render(each, links)).join('')}</li>`)
        .join('');
      return block.start === undefined ? `<ul>${items}</ul>` : `<ol start="${block.start}">${items}</ol>`;
    }
    case 'table': {
      const head = block.columns.map(
        ({ name, share }) =>
          `<th scope="col" style="width: ${Math.round(share * 100)}%">${escapeMarkup(name)}</th>`,
      );
      const rows = block.rows.map(
        (row) => `<tr>${row.map((cell) => `<td dir="auto">${line(cell, links)}</td>`).join('')}</tr>`,
      );
      return `<div class="wide"><table class="grid"><thead><tr>${head.join('')}</tr></thead><tbody>${rows.join('')}</tbody></table></div>`;
    }
    case 'index':
      return block.exhibits.map((each) => exhibit(each, links)).join('\n');
    case 'facts': {
      const rows = block.rows.map(
        ([name, value]) =>
          `<tr><th scope="row">${escapeMarkup(name)}</th><td>${escapeMarkup(value)}</td></tr>`,
      );
      return `<table>${rows.join('')}</table>`;
    }
    case 'note':
    case 'lead':
    case 'warning':
      return `<p class="${block.kind}">${escapeMarkup(block.text)}</p>`;
    default:
      return `<${TAGS[block.kind]} dir="auto">${escapeMarkup(block.text)}</${TAGS[block.kind]}>`;
  }
}

/** One file that needs nothing else, runs no script and prints well. */
export function toHtml(report: Report): string {
  const links = linksOf(report);
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<meta name="viewport" content="width=device-width"><title>${escapeMarkup(report.title)}</title>`,
    `<style>${STYLE}</style></head><body><main>`,
    ...report.blocks.map((block) => render(block, links)),
    '</main></body></html>\n',
  ].join('\n');
}
