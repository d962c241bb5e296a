import { NumberedList, type Level } from '../office/numbers';
import { Cursor, structure, type WordStreams } from './tables';

const FORMATS: Partial<Record<number, string>> = {
  ...{ 1: 'upperRoman', 2: 'lowerRoman', 3: 'upperLetter', 4: 'lowerLetter' },
  ...{ 22: 'decimalZero', 23: 'bullet', 58: 'russianLower', 59: 'russianUpper', 255: 'none' },
};

interface Use {
  list: NumberedList;
  levels: Level[];
  restarts: Map<number, number>;
}

function readLevel(cursor: Cursor): Level {
  const head = cursor.take(28);
  cursor.take(head[24] + head[25]);
  const format = FORMATS[head[4]];
  // eslint-disable-next-line no-control-regex
  const pattern = cursor.text().replace(/[\0-\x08]/g, (level) => `%${level.charCodeAt(0) + 1}`);
  return {
    start: head.readInt32LE(),
    format,
    pattern: format === 'bullet' ? '•' : pattern,
    isLegal: (head[5] & 4) > 0,
  };
}

/** Gives the number of the next paragraph in a list, which paragraphs count from 1. */
export function listNumbers(streams: WordStreams): (list: number, level: number) => string {
  const [lists, used] = [
    new Cursor(structure(streams, 'lists', true)),
    new Cursor(structure(streams, 'listUses')),
  ];
  const definitions = new Map(
    Array.from({ length: lists.hasMore ? lists.short() : 0 }, () => lists.take(28)).map((head) => [
      head.readInt32LE(),
      {
        list: new NumberedList(),
        levels: Array.from({ length: head[26] & 1 ? 1 : 9 }, () => readLevel(lists)),
      },
    ]),
  );
  const heads = Array.from({ length: used.hasMore ? used.take(4).readUInt16LE() : 0 }, () => used.take(16));
  const uses = heads.map((head): Use => {
    const { list = new NumberedList(), levels = [] } = definitions.get(head.readInt32LE()) ?? {};
    const use = { list, levels: [...levels], restarts: new Map<number, number>() };
    used.take(4);
    for (let count = 0; count < head[12] && used.hasMore; count++) {
      const override = used.take(8);
      const level = override[4] & 0xf;
      if (override[4] & 0x20) use.levels[level] = readLevel(used);
      if (override[4] & 0x10)
        use.restarts.set(level, override[4] & 0x20 ? use.levels[level].start : override.readInt32LE());
    }
    return use;
  });
  return (index, level) => {
    const use = index > 0 ? uses.at(index - 1) : undefined;
    const start = use?.restarts.get(level);
    if (start !== undefined) use?.list.restart(level, start);
    use?.restarts.delete(level);
    return use?.list.next(level, (at) => use.levels[at]) ?? '';
  };
}
