export interface SelectedQuote {
  fragmentId: string;
  quote: string;
}

function selectedIn(element: Element, selected: Range): string {
  const part = document.createRange();
  part.selectNodeContents(element);
  if (element.contains(selected.startContainer)) part.setStart(selected.startContainer, selected.startOffset);
  if (element.contains(selected.endContainer)) part.setEnd(selected.endContainer, selected.endOffset);
  return part.toString();
}

/** The evidence within a selection, fragment by fragment. It is whatever stands in an element with `data-words-of`. */
export function selectedQuotes(selected: Range): SelectedQuote[] {
  const words = new Map<string, string>();
  for (const element of document.querySelectorAll<HTMLElement>('[data-words-of]')) {
    const { wordsOf = '' } = element.dataset;
    if (selected.intersectsNode(element))
      words.set(wordsOf, (words.get(wordsOf) ?? '') + selectedIn(element, selected));
  }
  // An ellipsis inside a folded passage stands for words that are not shown, so it parts two quotations.
  return [...words].flatMap(([fragmentId, text]) =>
    text
      .replace(/^\s*…|…\s*$/g, '')
      .split(' … ')
      .flatMap((quote) => (quote.trim() ? { fragmentId, quote: quote.trim() } : [])),
  );
}
