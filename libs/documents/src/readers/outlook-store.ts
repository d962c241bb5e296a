import { PSTFile, type PSTMessage } from 'pst-extractor';
import type { DescriptorIndexNode } from 'pst-extractor/dist/DescriptorIndexNode.class';
import { PSTUtil } from 'pst-extractor/dist/PSTUtil.class';
import { checkExpansion } from '../limits';
import { storedMessage } from '../mail/stored-message';
import { fileName } from '../text/clean';
import type { Extraction, SourceFile } from '../types';
import { messageOf, UnreadableError } from '../unreadable-error';

const ROOT_FOLDER = 290;
const NODE = { kindMask: 0x1f, folder: 2, message: 4 };
const MAX_WARNINGS = 20;

/** An Outlook data file. Each item becomes a message of its own, named by its folder. */
export async function read(file: SourceFile): Promise<Extraction> {
  const store = open(file.bytes);
  // The index of all nodes outlives a folder's damaged table of contents, and lets each item fail alone.
  const tree = store.getChildDescriptorTree();
  const inside = (folder: number, kind: number): DescriptorIndexNode[] =>
    (tree.get(folder) ?? []).filter((node) => (node.descriptorIdentifier & NODE.kindMask) === kind);
  const load = (node: DescriptorIndexNode): PSTMessage =>
    PSTUtil.detectAndLoadPSTObject(store, node) as PSTMessage;
  const folderName = (node: DescriptorIndexNode): string => {
    try {
      return load(node).displayName.replace(/[/\\]/g, '-');
    } catch {
      return 'damaged folder';
    }
  };
  let unpackedBytes = 0;
  const spend = (bytes: number): void => void checkExpansion(file, [(unpackedBytes += bytes)]);
  const children: SourceFile[] = [];
  const warnings: string[] = [];
  const folders = new Map([[ROOT_FOLDER, '']]);
  for (const [folder, path] of folders) {
    for (const node of inside(folder, NODE.folder)) {
      if (!folders.has(node.descriptorIdentifier))
        folders.set(node.descriptorIdentifier, fileName(`${path}/${folderName(node)}`));
    }
    const items = inside(folder, NODE.message);
    let damaged = 0;
    for (const [index, node] of items.entries()) {
      const name = `${path && `${path}/`}message ${String(index + 1).padStart(String(items.length).length, '0')}.eml`;
      try {
        const warn = (message: string): void => void warnings.push(`${name}: ${message}`);
        children.push({ name, bytes: await storedMessage(store, load(node), { spend, warn }) });
      } catch (error) {
        if (error instanceof UnreadableError) throw error;
        damaged++;
      }
    }
    if (damaged > 0)
      warnings.unshift(
        `Left out (damaged): ${damaged} of the ${items.length} items in ${path || 'the top folder'}.`,
      );
  }
  if (children.length === 0 && warnings.length > 0) throw new UnreadableError('malformed', warnings[0]);
  const unlisted = warnings.splice(MAX_WARNINGS).length;
  if (unlisted > 0) warnings.push(`There are ${unlisted} more faults like these.`);
  return { text: '', passages: [], children, warnings };
}

function open(bytes: Uint8Array): PSTFile {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.toString('latin1', 0, 4) !== '!BDN' || buffer.length < 512)
    throw new Error('it does not start like one.');
  const statedBytes = buffer[10] < 23 ? buffer.readUInt32LE(0xa8) : Number(buffer.readBigUInt64LE(0xb8));
  if (buffer.length < statedBytes)
    throw new Error('it is cut short. Copy it again, or repair it with Outlook.');
  try {
    return new PSTFile(buffer);
  } catch (error) {
    if (!/is encrypted/.test(messageOf(error))) throw error;
    throw new UnreadableError(
      'encrypted',
      'It has Outlook\'s "high encryption". Export it to a new data file.',
    );
  }
}
