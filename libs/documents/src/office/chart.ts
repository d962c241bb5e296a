import type { Block, Cell } from './blocks';
import { child, descendants, elements, textIn, type XmlElement } from './xml';

function points(data: XmlElement | undefined): Map<string | undefined, string> {
  const level = descendants(data, 'lvl').at(0) ?? data;
  return new Map(descendants(level, 'pt').map((point) => [point.attributes.idx, textIn(point).trim()]));
}

/** A chart's titles, and the figures that it was last drawn from: a row for each point of each series. */
export function chartBlocks(chart: XmlElement): Block[] {
  const titles = descendants(chart, 'title').map((title) => ({
    text: descendants(title, 't', 'v').map(textIn).join('').trim(),
  }));
  const cell = (text = ''): Cell => ({ blocks: [{ text }] });
  const tables = descendants(chart, 'ser').map((series) => {
    const name = descendants(child(series, 'tx'), 'v').map(textIn).join(' ') || 'Value';
    const categories = points(child(series, 'cat') ?? child(series, 'xVal'));
    const values = points([...elements(series, 'val'), ...elements(series, 'yVal')].at(0));
    const rows = Array.from(values, ([at, value]) => ({ cells: [cell(categories.get(at)), cell(value)] }));
    return { rows: [{ cells: [cell('Category'), cell(name)], isHeader: true }, ...rows] };
  });
  return [...titles, ...tables];
}
