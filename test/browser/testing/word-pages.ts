import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import sharp from 'sharp';

/** The share of a page that is not white, and whether any of that is in its side margins. */
async function inkOf(path) {
  const { data, info } = await sharp(path).greyscale().raw().toBuffer({ resolveWithObject: true });
  const columns = [...data.keys()].filter((at) => data[at] < 235).map((at) => (at % info.width) / info.width);
  return { ink: columns.length / data.length, overflows: columns.some((x) => x < 0.09 || x > 0.91) };
}

/** Opens a Word file in LibreOffice, and returns the text and ink of each page. It needs `soffice` and Poppler. */
export async function wordPages(name, bytes) {
  const cwd = mkdtempSync(join(tmpdir(), 'trails-word-'));
  const run = (command, ...args) => promisify(execFile)(command, args, { cwd });
  try {
    writeFileSync(join(cwd, `${name}.docx`), bytes);
    const profile = `-env:UserInstallation=${pathToFileURL(join(cwd, 'profile'))}`;
    await run('soffice', profile, '--headless', '--convert-to', 'pdf', `${name}.docx`);
    await run('pdftoppm', '-png', '-r', '60', `${name}.pdf`, name);
    const texts = (await run('pdftotext', '-layout', `${name}.pdf`, '-')).stdout.split('\f');
    const pictures = readdirSync(cwd)
      .filter((file) => file.endsWith('.png'))
      .sort();
    const folder = process.env.SCREENSHOT_DIR;
    if (folder) for (const file of pictures) cpSync(join(cwd, file), join(folder, file));
    return await Promise.all(
      pictures.map(async (file, index) => ({
        text: texts[index].replace(/\s+/g, ' '),
        ...(await inkOf(join(cwd, file))),
      })),
    );
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
