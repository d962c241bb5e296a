import {
  boundsOf,
  type Chart,
  type ChartFilter,
  type ChartLine,
  type ChartNode,
  lineCaption,
  lineShape,
  NODE_COLOURS,
  nodeCaption,
  nodeRadius,
  sentenceCase,
} from '@trails/contracts';
import { escapeMarkup } from '../../exports';

const HEAD = 64;
const FOOT = 56;
const LEAST_WIDTH = 720;
/** In pixels, either way. */
const LARGEST_PNG = 4000;
const [INK, FAINT, DRAWN] = ['#1f2328', '#6b727a', '#b4236b'];
const KEY =
  'A thicker line is more telling. Dashed: one passage, or wrote about. Dotted: a shared surname. Pink: drawn by an analyst.';

/** Twice, because not every program that opens SVG knows `paint-order`. */
function words(text: string, attributes: string, colour: string): string {
  const content = escapeMarkup(text);
  return (
    `<text ${attributes} text-anchor="middle" fill="#fff" stroke="#fff" stroke-width="4" stroke-linejoin="round">${content}</text>` +
    `<text ${attributes} text-anchor="middle" fill="${colour}">${content}</text>`
  );
}

function drawLine(line: ChartLine, nodes: Map<string, ChartNode>): { stroke: string; caption: string } {
  const { stroke, arrows, width, dashes, middle, angle } = lineShape(
    line,
    nodes.get(line.from)!,
    nodes.get(line.to)!,
  );
  const isDrawn = line.ties[0].kind === 'drawn';
  const colour = isDrawn ? DRAWN : '#a4abb3';
  return {
    stroke:
      `<path d="${stroke}" stroke="${colour}" stroke-width="${width.toFixed(1)}" stroke-dasharray="${dashes ?? 'none'}"/>` +
      (arrows && `<path d="${arrows}" fill="${colour}"/>`),
    caption: words(
      lineCaption(line),
      `transform="translate(${middle.x} ${middle.y}) rotate(${angle.toFixed(1)})" y="-4" font-size="10"`,
      isDrawn ? DRAWN : FAINT,
    ),
  };
}

function drawNode(node: ChartNode): string {
  const { x, y, type, inFocus } = node;
  const radius = Math.round(nodeRadius(node));
  return (
    `<circle cx="${x}" cy="${y}" r="${radius}" fill="${NODE_COLOURS[type]}" stroke="${inFocus ? INK : '#fff'}" stroke-width="2"/>` +
    words(nodeCaption(node), `x="${x}" y="${y + radius + 15}" font-size="13" font-weight="600"`, INK)
  );
}

function drawLegend(nodes: ChartNode[], y: number): string {
  return [...new Set(nodes.map(({ type }) => type))]
    .map(
      (type, at) =>
        `<circle cx="${30 + 105 * at}" cy="${y - 4}" r="5" fill="${NODE_COLOURS[type]}"/><text x="${40 + 105 * at}" y="${y}" font-size="12">${sentenceCase(type)}</text>`,
    )
    .join('');
}

export function drawSvg({ nodes: all, lines }: Chart, title: string, { from, to }: ChartFilter): string {
  const nodes = all.filter(({ isShown }) => isShown);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const box = boundsOf(nodes);
  const [width, height] = [Math.max(LEAST_WIDTH, Math.ceil(box.width)), Math.ceil(box.height) + HEAD + FOOT];
  const drawn = lines.map((line) => drawLine(line, byId));
  const days = [from && `from ${from}`, to && `up to ${to}`].filter(Boolean).join(' ');
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Inter, Helvetica, Arial, sans-serif" fill="${INK}">`,
    `<title>${escapeMarkup(title)}</title><rect width="${width}" height="${height}" fill="#fff"/>`,
    `<text x="24" y="34" font-size="18" font-weight="700">${escapeMarkup(title)}</text>`,
    days && `<text x="24" y="54" font-size="12" fill="${FAINT}">Evidence ${days}</text>`,
    `<g transform="translate(${(width - box.width) / 2 - box.left} ${HEAD - box.top})">`,
    ...drawn.map(({ stroke }) => stroke),
    ...drawn.map(({ caption }) => caption),
    ...nodes.map(drawNode),
    '</g>',
    drawLegend(nodes, height - 36),
    `<text x="24" y="${height - 16}" font-size="11" fill="${FAINT}">${KEY}</text></svg>\n`,
  ].join('\n');
}

/** At twice the size, so that it prints sharply, unless that would be too large. */
export async function drawPng(svg: string): Promise<Uint8Array> {
  const { default: sharp } = await import('sharp');
  const [width, height] = /width="(\d+)" height="(\d+)"/.exec(svg)!.slice(1).map(Number);
  const scale = Math.min(2, LARGEST_PNG / Math.max(width, height));
  const sized = svg.replace(
    /width="\d+" height="\d+"/,
    `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}"`,
  );
  return sharp(Buffer.from(sized)).png().toBuffer();
}
