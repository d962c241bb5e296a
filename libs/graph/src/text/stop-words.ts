import { wordSet } from './word-list';

/** English only. Other languages' function words are common enough for rarity to discount them. */
export const STOP_WORDS = wordSet(`
  a about after also although am an and any are as at be because been before being between both but by
  can could did do does doing during each either for from had has have having he her here hers herself him
  himself his how however i if in into is it its itself me might my nor of on onto or our ours s shall she
  should since so some such t than that the their theirs them themselves then there these they this those
  though through to until upon us was we were what when where whether which while who whom whose why will
  with within would you your yours
`);

/** Lower-case words that can stand inside a name. */
export const NAME_PARTICLES = wordSet(`
  of the de del della der den des di da das do dos du la le les el al bin ibn ben van von zu af av y e d l ter
`);

/** A sentence that opens with one of these is not about the first name in it. */
export const PRONOUNS = wordSet('i we you he she it they my our your his her its their');

/** A line with one of these in it is a sentence, not a heading. */
export const AUXILIARIES = wordSet('is are was were has have had will can did does');
