import { Anchor } from '@mantine/core';
import { type Fragment, tidy } from '@trails/contracts';
import { type ReactNode, useMemo, useState } from 'react';
import { splitAtColumnNames, withoutMasthead } from './citation';
import { excerpt, splitAtMatches } from './highlight';

const FOLDED_LENGTH = 300;

export function Marked({ text, terms }: { text: string; terms: string[] }): ReactNode {
  return splitAtMatches(text, terms).map((piece, index) =>
    index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece,
  );
}

/** Some or all of a fragment's words, with `terms` marked and a table's column names set apart. */
export function Words({
  fragment,
  text,
  terms = [],
}: {
  fragment: Fragment;
  text: string;
  terms?: string[];
}): ReactNode {
  return splitAtColumnNames({ ...fragment, text }).map((part, index) => (
    <span key={index} className={index % 2 === 1 ? 'column-name' : undefined}>
      <Marked text={part} terms={terms} />
    </span>
  ));
}

function fold(fragment: Fragment, terms: string[]): string {
  const [text, body] = [tidy(fragment.text), withoutMasthead(fragment)];
  const matches = (words: string): boolean => splitAtMatches(words, terms).length > 1;
  // A search may have found its words in the byline alone.
  const keepsMasthead = matches(text) && !matches(`${fragment.title} ${body}`);
  return excerpt(keepsMasthead ? text : body, terms, FOLDED_LENGTH);
}

/** A long passage is folded unless `whole`. */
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
  const folded = useMemo(() => (whole ? text : fold(fragment, terms)), [fragment, text, terms, whole]);
  return (
    <div className="evidence" dir="auto">
      <Words fragment={fragment} text={unfolded ? text : folded} terms={terms} />{' '}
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
