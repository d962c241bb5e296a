import { ORNAMENT_BYTES } from '../limits';
import { fileName } from '../text/clean';
import { MAX_WARNINGS } from '../text/text-builder';
import type { SourceFile } from '../types';
import { messageOf } from '../unreadable-error';
import { unwrapObject } from './compound-file';

const READABLE_PICTURE = /^(png|jpe?g|tiff?|webp|gif|bmp|heic)$/;
/** A picture shown this large is no logo, however few its bytes. */
const WIDE_POINTS = 216;

/** The files inside an office document, each a document of its own, and what was seen there but cannot be read. */
export class Enclosures {
  readonly children: SourceFile[] = [];
  readonly warnings: string[] = [];
  private readonly bySize = new Map<number, Uint8Array[]>();
  private pictures = 0;

  warn(message: string): void {
    if (this.warnings.length < MAX_WARNINGS && !this.warnings.includes(message)) this.warnings.push(message);
  }

  file(name: string, bytes: Uint8Array): void {
    if (this.isNew(bytes)) this.children.push({ name: fileName(name), bytes });
  }

  /** An embedded object may be a file inside a wrapper. */
  object(name: string, bytes: Uint8Array): void {
    try {
      const inner = unwrapObject({ name, bytes });
      if (inner) this.file(inner.name, inner.bytes);
      else this.warn(`The embedded object "${name}" is of a kind that cannot be read.`);
    } catch (error) {
      this.warn(`The embedded object "${name}" is damaged: ${messageOf(error)}.`);
    }
  }

  /** A picture may be a pasted scan or screenshot. */
  picture(type: string, bytes: Uint8Array, widthPoints = 0): void {
    if (bytes.length < ORNAMENT_BYTES && !(widthPoints >= WIDE_POINTS)) return;
    if (!READABLE_PICTURE.test(type))
      this.warn(`A picture of type .${type} cannot be read, and may hold text.`);
    else if (this.isNew(bytes)) this.children.push({ name: `picture ${++this.pictures}.${type}`, bytes });
  }

  private isNew(bytes: Uint8Array): boolean {
    const alike = this.bySize.get(bytes.length) ?? [];
    if (alike.some((other) => Buffer.compare(other, bytes) === 0)) return false;
    this.bySize.set(bytes.length, [...alike, bytes]);
    return true;
  }
}
