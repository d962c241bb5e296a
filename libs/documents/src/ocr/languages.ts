import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { messageOf } from '../unreadable-error';

export interface OcrSettings {
  /** A folder of Tesseract's `NAME.traineddata` files, which may be gzipped. */
  dataFolder?: string;
  /** Tesseract's names for them, such as `rus`, the most used first. English by default. */
  languages?: string[];
}

export const ENGLISH = 'eng';
/** Between them these have the accented letters of most names that are written in the Latin alphabet. */
export const ACCENT_LANGUAGES = ['deu', 'spa', 'fra', 'pol', 'dan', 'ces', 'por', 'tur'];
/** Each one slows the reading of every doubtful word. */
export const MAX_OCR_LANGUAGES = 6;

/** `osd` and `equ` find the direction of a page and its equations, and read no language. */
const DATA_FILE = /^(?!osd\.|equ\.)([A-Za-z][\w-]*)\.traineddata(\.gz)?$/;

/** A fault of the settings, and not of any file. */
export class OcrSettingsError extends Error {}

/** The names of the languages that come with the product, and of those in the folder. */
export function ocrLanguages(dataFolder?: string): string[] {
  return [...new Set([ENGLISH, ...ACCENT_LANGUAGES, ...filesIn(dataFolder).keys()])].sort();
}

export function checkOcrSettings({ dataFolder, languages = [] }: OcrSettings): void {
  const known = ocrLanguages(dataFolder);
  const missing = languages.find((language) => !known.includes(language));
  if (missing !== undefined) {
    throw new OcrSettingsError(
      `There is no OCR data for "${missing}". Put ${missing}.traineddata in ${dataFolder ?? 'a folder of Tesseract data'}, ` +
        `or choose from ${known.join(', ')}.`,
    );
  }
  if (languages.length > MAX_OCR_LANGUAGES)
    throw new OcrSettingsError(`Choose at most ${MAX_OCR_LANGUAGES} languages for OCR.`);
}

/** The folder's file comes before the product's own. Nothing is downloaded. */
export function languagePath(language: string, dataFolder?: string): string {
  checkOcrSettings({ dataFolder, languages: [language] });
  return (
    filesIn(dataFolder).get(language) ??
    join(
      dirname(require.resolve(`@tesseract.js-data/${language}`)),
      '4.0.0_best_int',
      `${language}.traineddata.gz`,
    )
  );
}

export function languageData(path: string): Buffer {
  return path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path);
}

function filesIn(folder?: string): Map<string, string> {
  if (folder === undefined) return new Map();
  try {
    const matches = readdirSync(folder).map((name) => DATA_FILE.exec(name));
    return new Map(matches.flatMap((match) => (match ? [[match[1], join(folder, match[0])]] : [])));
  } catch (error) {
    throw new OcrSettingsError(`The folder of OCR data could not be opened: ${messageOf(error)}`);
  }
}
