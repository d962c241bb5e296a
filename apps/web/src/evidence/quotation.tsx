import { Anchor } from '@mantine/core';
import { type Answer, aroundQuotes, type Fragment, splitAtQuotes, tidy } from '@trails/contracts';
import { type ReactNode, useMemo, useState } from 'react';
import { splitAtColumnNames, withoutMasthead } from './citation';
import { excerpt, splitAtMatches } from './highlight';

const FOLDED_LENGTH = 300;
const QUOTE_REACH = 110;

export function Marked({ text, terms }: { text: string; terms: string[] }): ReactNode {
  return splitAtMatches(text, terms).map((piece, index) =>
    index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece,
  );
}

/** Some or all of a fragment's words, with `terms` marked and a table's column names set apart. They can be selected and saved. */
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
    <span key={index} data-words-of={fragment.id} className={index % 2 === 1 ? 'column-name' : undefined}>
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

/** A long passage is folded unless `whole`. Where it holds words of the `answer`, those alone are marked. */
export function Quotation({
  fragment,
  terms,
  whole,
  answer,
}: {
  fragment: Fragment;
  terms: string[];
  whole?: boolean;
  answer?: Pick<Answer, 'quotes'>;
}): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const pieces = useMemo(() => splitAtQuotes(fragment, answer).map(tidy), [fragment, answer]);
  const isQuoted = pieces.length > 1;
  const folded = useMemo(() => {
    if (whole) return pieces;
    return isQuoted ? aroundQuotes(pieces, QUOTE_REACH) : [fold(fragment, terms)];
  }, [fragment, pieces, isQuoted, terms, whole]);
  return (
    <div className="evidence" dir="auto">
      {(unfolded ? pieces : folded).map((piece, index) =>
        index % 2 === 1 ? (
          <mark key={index} data-answer data-words-of={fragment.id}>
            {piece}
          </mark>
        ) : (
          <Words key={index} fragment={fragment} text={piece} terms={isQuoted ? [] : terms} />
        ),
      )}{' '}
      {folded.join('') !== pieces.join('') && (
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
