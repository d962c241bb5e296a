import { resolve } from 'node:path';
import type { ReadOptions } from '@trails/documents';
import { Option, type Command } from 'commander';
import { UsageError } from '../cli-error';

export interface OcrOptions {
  ocr: boolean;
  ocrLanguages?: string[];
  ocrData?: string;
}

export function addOcrOptions(command: Command): Command {
  return command
    .option(
      '--ocr-languages <names>',
      'the languages of scans and photos, such as rus,eng; by default eng',
      (names) => names.split(/[\s,+]+/).filter(Boolean),
    )
    .addOption(
      new Option('--ocr-data <folder>', 'a folder of Tesseract data, for more languages').env(
        'TRAILS_OCR_DATA',
      ),
    )
    .option('--no-ocr', 'read only typed text, and list the pages that have pictures');
}

/** Refuses a language that has no data, before any file is read. */
export async function readOptionsOf({ ocr, ocrLanguages, ocrData }: OcrOptions): Promise<ReadOptions> {
  if (!ocr) return { ocr: false };
  if (!ocrLanguages && !ocrData) return {};
  const { checkOcrSettings, OcrSettingsError } = await import('@trails/documents');
  const settings = { languages: ocrLanguages, dataFolder: ocrData ? resolve(ocrData) : undefined };
  try {
    checkOcrSettings(settings);
  } catch (error) {
    throw error instanceof OcrSettingsError ? new UsageError(error.message) : error;
  }
  return { ocr: settings };
}
