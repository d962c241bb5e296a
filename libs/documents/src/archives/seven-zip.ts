import sevenZip, { type SevenZipModule } from '7z-wasm';

const [ARCHIVE, OUTPUT] = ['/archive', '/output'];

/** 7-Zip in WebAssembly. Its file system is in memory, so no name or link in an archive can reach a disk. */
export class SevenZip {
  private output: string[] = [];
  private errors: string[] = [];
  private module!: SevenZipModule;

  private constructor(private readonly type: string) {}

  static async open(bytes: Uint8Array, type: '7z' | 'tar'): Promise<SevenZip> {
    const archive = new SevenZip(type);
    archive.module = await sevenZip({
      print: (line) => archive.output.push(line),
      printErr: (line) => archive.errors.push(line),
      stdin: () => 0,
    });
    archive.module.FS.writeFile(ARCHIVE, bytes);
    archive.module.FS.mkdir(OUTPUT);
    return archive;
  }

  /** Undefined where not even the names can be listed without a password. */
  list(): { path: string; size: number; isEncrypted: boolean; isLink: boolean }[] | undefined {
    if (!this.run('l', '-slt', '-ba') || this.errors.some((line) => line.includes('Wrong password')))
      return undefined;
    return this.output
      .join('\n')
      .split(/^Path = /m)
      .slice(1)
      .map((entry) => ({
        path: entry.slice(0, entry.indexOf('\n')),
        size: Number(/^Size = (\d+)/m.exec(entry)?.[1] ?? 0),
        isEncrypted: /^Encrypted = \+/m.test(entry),
        isLink: /^(Symbolic|Hard) Link = .|^(Attributes|Mode) = .*\bl[r-][w-]/m.test(entry),
      }));
  }

  /** `faults` are 7-Zip's own words, which end in the path where they are about one file. */
  extract(leftOut: string[]): { files: Map<string, Uint8Array>; faults: string[] } {
    const { FS } = this.module;
    FS.writeFile('/left-out', leftOut.join('\n'));
    if (!this.run('x', `-o${OUTPUT}`, '-aou', '-spd', '-bso0', '-x@/left-out'))
      this.errors.push('It could not be unpacked');
    const files = new Map<string, Uint8Array>();
    const collect = (path: string): void => {
      const { mode } = FS.lstat(path);
      if (FS.isLink(mode)) return;
      FS.chmod(path, 0o700);
      if (FS.isDir(mode))
        return FS.readdir(path).forEach((name) => /^\.\.?$/.test(name) || collect(`${path}/${name}`));
      files.set(path.slice(OUTPUT.length + 1), FS.readFile(path));
      FS.unlink(path);
    };
    collect(OUTPUT);
    const faults = this.errors.map((line) =>
      line
        .replace(/^(Open )?(ERROR|WARNING)S?:\s*/, '')
        .replace(ARCHIVE, '')
        .trim(),
    );
    return { files, faults: [...new Set(faults)].filter(Boolean) };
  }

  /** Whether it ran to its end. */
  private run(...command: string[]): boolean {
    const { exitCode } = process;
    [this.output, this.errors] = [[], []];
    try {
      this.module.callMain([...command, `-t${this.type}`, '-pnone', '-bsp0', '-y', '-sccUTF-8', ARCHIVE]);
      return true;
    } catch {
      return false;
    } finally {
      // It takes itself for the whole program.
      process.exitCode = exitCode;
    }
  }
}
