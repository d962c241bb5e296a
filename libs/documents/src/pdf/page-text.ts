import type { Word } from '../pages/geometry';
import type { PageText } from '../pages/paged-file';
import type { Annotations } from './annotations';
import { fieldWords } from './fields';
import { PageFrame } from './page-frame';
import { drawingsOf } from './page-objects';
import { pageWords } from './page-words';
import type { Pdfium } from './pdfium';
import { wholePage, type PicturePicker, type Region } from './pictures';
import { drawnTicks } from './ticks';

/** A page whose text was turned into outlines may still carry a stamp or a header as real text. */
const [FEW_WORDS, MANY_SEGMENTS] = [80, 1000];
const MIN_UNMAPPED_WORDS = 3;

export interface PageContent extends Omit<PageText, 'pictures'> {
  frame: PageFrame;
  regions: Region[];
  /** Its text is to be read from its picture too. */
  isGarbled: boolean;
}

/** Reads a loaded page, with the annotations that were taken from it. */
export function pageContent(
  api: Pdfium,
  page: number,
  scratch: number,
  annotations: Annotations,
  picker: PicturePicker,
): PageContent {
  const frame = new PageFrame(api, page, scratch);
  const { flows, hidden, unmapped, outside } = pageWords(api, page, frame, scratch);
  const { images, boxes, paths, outlineSegments } = drawingsOf(api, page, frame, scratch);
  const omissions = [...annotations.omissions];
  if (outside > 0) omissions.push('Text that lies outside the page was left out:');
  // A font that does not say which letters it draws gives gibberish, so such a page is read from its picture.
  const isGarbled = unmapped * 2 > flows.reduce((sum, flow) => sum + flow.length, 0);
  if (isGarbled) flows.forEach((flow) => flow.splice(0));
  else if (unmapped >= MIN_UNMAPPED_WORDS)
    omissions.push('A font does not say which letters it draws, so some words may be wrong:');

  const words = ([] as Word[]).concat(...flows);
  const isDrawn =
    words.length === 0 ? paths > 0 : words.length < FEW_WORDS && outlineSegments > MANY_SEGMENTS;
  const regions = isGarbled || isDrawn ? [wholePage(frame)] : picker.regions(images, frame, words, hidden);
  const main = flows.reduce(
    (best, flow, quarters) => (flow.length > flows[best].length ? quarters : best),
    0,
  );
  const fields = [...annotations.fields, ...drawnTicks(api, page, frame, boxes, words)];
  for (const word of fieldWords(fields, flows[main], frame, main)) flows[main].push(word);
  const filled = flows.filter((flow) => flow.length > 0).sort((a, b) => b.length - a.length);
  return { flows: filled, notes: annotations.notes(words), omissions, frame, regions, isGarbled };
}
