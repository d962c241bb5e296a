import { DomHandler, Parser } from 'htmlparser2';
import { checkMarkupDepth } from '../limits';

export type HtmlDocument = DomHandler['root'];

/** The parser slows with the square of the depth, so it is stopped at the limit and not after it. */
class ShallowHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    checkMarkupDepth(this.tagStack.length);
    super.onopentag(name, attributes);
  }
}

export function parseHtml(html: string): HtmlDocument {
  const handler = new ShallowHandler();
  new Parser(handler).end(html);
  return handler.root;
}
