import { type Cite, type CitedFragment, describePlace, ERASED_TEXT, locateQuote } from '@trails/contracts';
import { documentIdOf } from '../documents';

export interface CitedDocument {
  id: string;
  number: number;
  cites: Cite[];
}

/** Numbers passages and their documents in the order of first use, and checks each use against the evidence. */
export class Citations {
  readonly flags = new Set<string>();
  private readonly documents = new Map<string, CitedDocument>();
  private readonly cites = new Map<string, Cite>();

  constructor(private readonly fragments: Map<string, CitedFragment>) {}

  get exhibits(): CitedDocument[] {
    return [...this.documents.values()];
  }

  /** The passage as its document reads today. */
  current(id: string): CitedFragment | undefined {
    const cited = this.fragments.get(id);
    return this.fragments.get(cited?.currentId ?? id) ?? cited;
  }

  /** `words` are what the report says that the passage holds. */
  cite(id: string, words?: string): Cite {
    const cite = this.numberOf(id);
    const flag = this.findFault(id, words);
    if (!flag) return cite;
    this.flags.add(`[${cite.number}] ${flag}`);
    return { ...cite, flag };
  }

  private numberOf(id: string): Cite {
    const fragment = this.current(id);
    const fragmentId = fragment?.id ?? id;
    const known = this.cites.get(fragmentId);
    if (known) return known;
    const documentId = documentIdOf(id);
    const document: CitedDocument = this.documents.get(documentId) ?? {
      id: documentId,
      number: this.documents.size + 1,
      cites: [],
    };
    const place = fragment && (fragment.key ?? describePlace(fragment.locator));
    const label = [`Exhibit ${document.number}`, place].filter(Boolean).join(', ');
    const cite = { number: this.cites.size + 1, documentId, fragmentId, label };
    document.cites.push(cite);
    this.documents.set(documentId, document);
    this.cites.set(fragmentId, cite);
    return cite;
  }

  private findFault(id: string, words?: string): string | undefined {
    const fragment = this.current(id);
    if (!fragment) return 'The case holds no such passage.';
    if (fragment.erased) return 'Its source has been erased.';
    const faults = [
      fragment.withdrawn && 'Its source has been withdrawn from the case.',
      words === ERASED_TEXT && 'Its words have been erased.',
      words !== undefined &&
        words !== ERASED_TEXT &&
        !locateQuote(fragment.text, words) &&
        'These words are not in the cited passage as it now reads.',
      fragment.superseded && 'Its document has been read again, and no longer yields this passage.',
    ];
    return faults.filter(Boolean).join(' ') || undefined;
  }
}
