import load from 'tesseract.js-core/tesseract-core-simd-lstm';
import type { Rectangle } from '../pages/geometry';
import { singleLine } from '../text/clean';
import type { Grey } from './grey';
import { languageData, languagePath, OcrSettingsError } from './languages';

const LSTM_ONLY = 1;
const UPRIGHT = 1;
/** Tesseract's modes of dividing a page. */
const LAYOUTS = { page: '3', block: '6', scattered: '11' };

export interface SeenWord extends Rectangle {
  text: string;
  /** Out of 100. */
  confidence: number;
}

export interface SeenLine extends Rectangle {
  words: SeenWord[];
  size: number;
  /** Counts the paragraphs of the picture. */
  paragraph: number;
}

interface Found {
  bbox: Record<'x0' | 'y0' | 'x1' | 'y1', number>;
}

interface FoundLine extends Found {
  words: (Found & { text: string; confidence: number })[];
  rowAttributes: { rowHeight: number };
}

export type Recognizer = (picture: Grey, layout: keyof typeof LAYOUTS) => SeenLine[];

let loading: Promise<load.Core> | undefined;
const engines = new Map<string, load.Engine>();

/** Tesseract's engine, in this thread. Its wrapper cannot take languages from more than one folder. */
export async function recognizerFor(languages: string[], dataFolder?: string): Promise<Recognizer> {
  const core = await (loading ??= load({ printErr: () => undefined }));
  const paths = languages.map((language) => languagePath(language, dataFolder));
  const engine = engines.get(paths.join()) ?? start(core, languages, paths);
  engines.set(paths.join(), engine);
  return ({ data, width, height }, layout) => {
    core.FS.writeFile('/input', Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]));
    engine.SetVariable('tessedit_pageseg_mode', LAYOUTS[layout]);
    if (engine.SetImageFile(UPRIGHT, 0) !== 0) throw new Error('OCR could not take its picture.');
    engine.Recognize(null);
    const { blocks } = JSON.parse(engine.GetJSONText()) as {
      blocks?: { paragraphs: { lines: FoundLine[] }[] }[];
    };
    engine.Clear();
    return (blocks ?? [])
      .flatMap(({ paragraphs }) => paragraphs)
      .flatMap(({ lines }, paragraph) => lines.map((line) => toLine(line, paragraph)))
      .filter(({ words }) => words.length > 0);
  };
}

function start(core: load.Core, languages: string[], paths: string[]): load.Engine {
  const names = languages.map((language) => `/${language}.traineddata`);
  const engine = new core.TessBaseAPI();
  names.forEach((name, at) => core.FS.writeFile(name, languageData(paths[at])));
  const status = engine.Init('/', languages.join('+'), LSTM_ONLY);
  for (const name of names) core.FS.unlink(name);
  if (status !== 0)
    throw new OcrSettingsError(
      `The OCR data for ${languages.join(', ')} is damaged, or is not for Tesseract 4 or 5.`,
    );
  engine.SetVariable('user_defined_dpi', '300');
  return engine;
}

function toLine(line: FoundLine, paragraph: number): SeenLine {
  const boxOf = ({ bbox }: Found): Rectangle => ({
    left: bbox.x0,
    top: bbox.y0,
    right: bbox.x1,
    bottom: bbox.y1,
  });
  const words = line.words.map((word) => ({
    ...boxOf(word),
    text: singleLine(word.text),
    confidence: word.confidence,
  }));
  return {
    ...boxOf(line),
    words: words.filter(({ text }) => text),
    size: line.rowAttributes.rowHeight || line.bbox.y1 - line.bbox.y0,
    paragraph,
  };
}
