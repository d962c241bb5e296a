/** A write for each small result would cost as much as making it. */
const WRITE_CHARS = 65_536;

/** Standard output, written in pieces: all of a large case is longer than a string may be. */
export class Results {
  private pending = '';

  add(text: string): void {
    this.pending += text;
    if (this.pending.length >= WRITE_CHARS) this.flush();
  }

  flush(): void {
    process.stdout.write(this.pending);
    this.pending = '';
  }
}
