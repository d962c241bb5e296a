import { Anchor } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import { excerpt, splitAtMatches } from './highlight';

const FOLDED_LENGTH = 300;

/** Words from the evidence, with `terms` marked. A long passage is folded unless `whole`. */
export function Quotation({
  text,
  terms,
  whole,
}: {
  text: string;
  terms: string[];
  whole?: boolean;
}): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const folded = useMemo(() => (whole ? text : excerpt(text, terms, FOLDED_LENGTH)), [text, terms, whole]);
  return (
    <div className="evidence" dir="auto">
      {splitAtMatches(unfolded ? text : folded, terms).map((piece, index) =>
        index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece,
      )}{' '}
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
