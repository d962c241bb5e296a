import { middle, overlap, turn, type Rectangle, type Word } from '../pages/geometry';
import type { PageFrame } from './page-frame';

/** In points. */
const [LINE_HEIGHT, LETTER_WIDTH] = [12, 5];
/** How far from a field its label may stand, in line heights. */
const [LABEL_ABOVE, LABEL_BESIDE] = [2.2, 25];

/** What was entered in a form, and where on the page as it is shown. */
export interface Field extends Rectangle {
  text: string;
  /** The same with the form's own name for the field, for where the page has no words to label it. */
  named?: string;
}

/** Sets fields among the words of a page, whose text is `quarters` turns from upright. */
export function fieldWords(fields: Field[], words: Word[], frame: PageFrame, quarters: number): Word[] {
  return fields.map((field) => {
    const box = turn(field, 4 - quarters, 0);
    const height = box.bottom - box.top;
    // One line stands in the middle of its field, and the first of several at the top.
    const top = box.top + (height < 2.5 * LINE_HEIGHT ? (height - LINE_HEIGHT) / 2 : 2);
    const line = { ...box, top, bottom: top + LINE_HEIGHT };
    const distance = (word: Word): number => Math.abs(middle(word) - middle(line)) / LINE_HEIGHT;
    const near = words.filter(
      (word) =>
        distance(word) < LABEL_ABOVE &&
        overlap(word, line) > -LINE_HEIGHT * (distance(word) < 1 ? LABEL_BESIDE : 1),
    );
    // A field is seldom quite level with its label.
    const level =
      near
        .filter((word) => distance(word) < 0.6)
        .sort((a, b) => overlap(b, line) - overlap(a, line))
        .at(0) ?? line;
    const text = near.length > 0 ? field.text : (field.named ?? field.text);
    const right = text.length === 1 ? box.right : Math.min(box.right, box.left + LETTER_WIDTH * text.length);
    return {
      text,
      left: box.left,
      top: level.top,
      right,
      bottom: level.bottom,
      shown: frame.fractions(field),
      style: 0,
    };
  });
}
