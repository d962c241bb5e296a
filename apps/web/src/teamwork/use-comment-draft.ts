import type { CommentTarget } from '@trails/contracts';
import { type DraftSlot, useDraft } from '../ui/drafts';

interface CommentDraft {
  text: string;
  /** The same for every try at posting this text, so that a lost reply makes no second comment. */
  idempotencyKey: string;
}

export function useCommentDraft(target: CommentTarget): [CommentDraft | undefined, DraftSlot<CommentDraft>] {
  return useDraft(`comment/${Object.values(target).join('/')}`);
}
