import { type Query, QUERY_LIMITS, QueryError } from './query';
import { type Operator, type Piece, QueryScanner } from './scan-query';

/** NOT binds most tightly, then AND, then OR. An empty search is an AND of nothing, which all fragments match. */
export function parseQuery(text: string): Query {
  const { length, clauses } = QUERY_LIMITS;
  if (text.length > length) throw new QueryError(`a search may have ${length} characters at most.`, length);
  const pieces = new QueryScanner(text).all();
  const surplus = pieces.filter(({ operator }) => !operator).at(clauses);
  if (surplus)
    throw new QueryError(`a search may have ${clauses} words and filters at most.`, surplus.offset);
  return pieces.length === 0 ? { kind: 'and', parts: [] } : new Parser(pieces).whole();
}

/** Why a search cannot be read, if so. */
export function queryFault(text: string): QueryError | undefined {
  try {
    parseQuery(text);
    return undefined;
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
}

const joined = (kind: 'and' | 'or', parts: Query[]): Query =>
  parts.length === 1 ? parts[0] : { kind, parts };

class Parser {
  private at = 0;

  constructor(private readonly pieces: Piece[]) {}

  whole(): Query {
    const query = this.alternatives(0);
    const rest = this.pieces.at(this.at);
    if (rest) throw new QueryError('this bracket was never opened.', rest.offset);
    return query;
  }

  private alternatives(depth: number): Query {
    const parts = [this.conjunction(depth)];
    while (this.take('OR')) parts.push(this.conjunction(depth));
    return joined('or', parts);
  }

  private conjunction(depth: number): Query {
    const parts = [this.operand(depth)];
    while (this.at < this.pieces.length && !this.sees('OR') && !this.sees(')')) {
      const isSpelledOut = this.take('AND');
      const [last, next] = [parts[parts.length - 1], this.operand(depth)];
      if (!isSpelledOut && last.kind === 'words' && next.kind === 'words') last.text += ` ${next.text}`;
      else parts.push(next);
    }
    return joined('and', parts);
  }

  private operand(depth: number): Query {
    const piece = this.pieces.at(this.at);
    if (!piece || this.sees('AND') || this.sees('OR') || this.sees(')')) throw this.missingOperand();
    this.at++;
    if (!piece.operator) return piece.clause;
    if (depth === QUERY_LIMITS.depth)
      throw new QueryError(`brackets and NOT may be ${depth} deep at most.`, piece.offset);
    if (piece.operator !== '(') return { kind: 'not', part: this.operand(depth + 1) };
    const inner = this.alternatives(depth + 1);
    if (!this.take(')')) throw new QueryError('this bracket is never closed.', piece.offset);
    return inner;
  }

  private missingOperand(): QueryError {
    const [before, here] = [this.pieces[this.at - 1], this.pieces[this.at]] as (Piece | undefined)[];
    if (before && before.operator !== '(')
      return new QueryError(`${before.operator} needs a word after it.`, before.offset);
    if (here && here.operator !== ')')
      return new QueryError(`${here.operator} needs a word before it.`, here.offset);
    if (!before) return new QueryError('this bracket was never opened.', here!.offset);
    return new QueryError(
      here ? 'these brackets hold nothing.' : 'this bracket is never closed.',
      before.offset,
    );
  }

  private sees(operator: Operator): boolean {
    return this.pieces.at(this.at)?.operator === operator;
  }

  private take(operator: Operator): boolean {
    const isThere = this.sees(operator);
    if (isThere) this.at++;
    return isThere;
  }
}
