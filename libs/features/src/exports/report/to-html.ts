import { escapeMarkup } from '../xml-text';
import type { Block, Report } from './blocks';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE = `
@page { margin: 20mm; @bottom-right { content: counter(page) " of " counter(pages); font: 9pt system-ui, sans-serif; color: #49534f } }
body { max-width: 46em; margin: 3em auto; padding: 0 1em; background: #fff; color: #1c2321; font: 11pt/1.5 Georgia, serif; overflow-wrap: anywhere }
h1 { font-size: 20pt; line-height: 1.2; margin: 0 0 .3em }
h2 { margin: 1.6em 0 .6em; border-bottom: 1px solid #c9cec9; font-size: 14pt }
h3 { margin: 1.4em 0 .3em; font-size: 11pt }
h1, h2, h3, .lead { break-after: avoid }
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
@media print { body { max-width: none; margin: 0; padding: 0 } }`;

const TAGS = { title: 'h1', heading: 'h2', subheading: 'h3', paragraph: 'p' };

function figure(content: string, caption: string, remarks: string[] = []): string {
  const said = remarks.map((remark) => `<i dir="auto">${escapeMarkup(remark)}</i>`);
  return `<figure>${content}<figcaption>${[escapeMarkup(caption), ...said].join(' ')}</figcaption></figure>`;
}

const lit = (pieces: string[]): string =>
  pieces
    .map((piece, index) => (index % 2 === 1 ? `<mark>${escapeMarkup(piece)}</mark>` : escapeMarkup(piece)))
    .join('');

function render(block: Block): string {
  switch (block.kind) {
    case 'quotation':
      return figure(
        `<blockquote dir="auto"${block.contrary ? ' class="contrary"' : ''}>${lit(block.pieces)}</blockquote>`,
        block.citation,
        block.remarks,
      );
    case 'picture':
      return figure(
        `<img alt="Map of the run" src="data:image/png;base64,${block.picture.png.toString('base64')}">`,
        block.caption,
      );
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
export function toHtml({ title, blocks }: Report): string {
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    `<meta name="viewport" content="width=device-width"><title>${escapeMarkup(title)}</title>`,
    `<style>${STYLE}</style></head><body><main>`,
    ...blocks.map(render),
    '</main></body></html>\n',
  ].join('\n');
}
