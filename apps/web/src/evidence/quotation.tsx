import { Anchor } from '@mantine/core';
import { type Fragment, tidy } from '@trails/contracts';
import { type ReactNode, useMemo, useState } from 'react';
import { splitAtColumnNames } from './citation';
import { excerpt, splitAtMatches } from './highlight';

const FOLDED_LENGTH = 300;

/** A fragment's words, with `terms` marked. A long passage is folded unless `whole`. */
export function Quotation({
  fragment,
  terms,
  whole,
}: {
  fragment: Fragment;
  terms: string[];
  whole?: boolean;
}): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const text = tidy(fragment.text);
  const folded = useMemo(() => (whole ? text : excerpt(text, terms, FOLDED_LENGTH)), [text, terms, whole]);
  const mark = (part: string): ReactNode =>
    splitAtMatches(part, terms).map((piece, index) =>
      index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece,
    );
  return (
    <div className="evidence" dir="auto">
      {splitAtColumnNames({ ...fragment, text: unfolded ? text : folded }).map((part, index) => (
        <span key={index} className={index % 2 === 1 ? 'column-name' : undefined}>
          {mark(part)}
        </span>
      ))}{' '}
      {folded !== text && (
        <Anchor
          component="button"
          size="xs"
          ff="text"
          underline="always"
          onClick={() => setUnfolded(!unfolded)}
        >
          {unfolded ? 'Show less' : 'Show all'}
        </Anchor>
      )}
    </div>
  );
}
