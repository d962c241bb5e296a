import { posix } from 'node:path';
import { decode } from '../text/decode';
import { Enclosures } from './enclosures';
import { elements, parseXml, type XmlElement } from './xml';

export interface Relation {
  /** The last word of its type: `header`, `image`. */
  type: string;
  /** A path in the package, or an address outside it. */
  target: string;
  isExternal: boolean;
}

export interface Part {
  root: XmlElement;
  relations: Map<string, Relation>;
}

/** The zip file of an Office or OpenDocument file. Nothing outside it is ever fetched. */
export class OfficePackage {
  readonly enclosures = new Enclosures();
  private readonly enclosed = new Set<string>();
  private readonly entries: Map<string, () => Promise<Uint8Array>>;

  constructor(entries: [path: string, load: () => Promise<Uint8Array>][]) {
    this.entries = new Map(entries.map(([path, load]) => [path.toLowerCase(), load]));
  }

  find(pattern: RegExp): string[] {
    return [...this.entries.keys()].filter((path) => pattern.test(path));
  }

  async bytes(path: string): Promise<Uint8Array | undefined> {
    return this.entries.get(path.toLowerCase())?.();
  }

  async xml(path: string): Promise<XmlElement | undefined> {
    const bytes = await this.bytes(path);
    return bytes && parseXml(await decode(bytes), path);
  }

  async relations(path: string): Promise<Map<string, Relation>> {
    const { dir, base } = posix.parse(path);
    const listed = elements(await this.xml(posix.join(dir, '_rels', `${base}.rels`)));
    return new Map(
      listed.map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => {
        const isExternal = TargetMode === 'External';
        const target = isExternal ? Target : posix.resolve('/', dir, Target.replaceAll('%20', ' ')).slice(1);
        return [Id, { type: posix.basename(Type), target, isExternal }];
      }),
    );
  }

  async mainPart(path: string): Promise<Part> {
    const root = await this.xml(path);
    if (!root) throw new Error(`${path} is missing.`);
    return { root, relations: await this.relations(path) };
  }

  /** A part that the document can do without. */
  async part(path: string): Promise<Part | undefined> {
    try {
      return await this.mainPart(path);
    } catch {
      this.enclosures.warn(`Its part ${path} is missing or damaged, and was left out.`);
      return undefined;
    }
  }

  async related(relations: Map<string, Relation>, type: string): Promise<Part[]> {
    const parts: (Part | undefined)[] = [];
    for (const relation of relations.values())
      if (relation.type === type && !relation.isExternal) parts.push(await this.part(relation.target));
    return parts.filter((part) => part !== undefined);
  }

  /** Takes a picture or an embedded file as a document of its own. */
  async enclose({ type, target, isExternal }: Relation, widthPoints?: number): Promise<void> {
    // A logo may be referred to on every page.
    const use = `${target} ${widthPoints}`;
    if (this.enclosed.has(use)) return;
    this.enclosed.add(use);
    const bytes = isExternal ? undefined : await this.bytes(target).catch(() => undefined);
    const { base, ext } = posix.parse(target);
    if (isExternal)
      this.enclosures.warn(`It links to ${target.slice(0, 200)}, which is not in the file and was not read.`);
    else if (!bytes) this.enclosures.warn(`Its part ${target} is missing or damaged, and was left out.`);
    else if (type === 'image') this.enclosures.picture(ext.slice(1).toLowerCase(), bytes, widthPoints);
    else this.enclosures.object(base, bytes);
  }

  /** For what any kind of package may hold. */
  warnOfPrograms(): void {
    if (this.find(/vbaproject\.bin$|^basic\/.+\/.+\.xml$/).length > 0)
      this.enclosures.warn('Its macros were not read.');
    if (this.find(/\/activex\//).length > 0) this.enclosures.warn('Its ActiveX controls were not read.');
    if (this.find(/\/ink\//).length > 0) this.enclosures.warn('Its handwriting was not read.');
  }
}
