import { readGrammar } from './grammar';

it.each([
  ['Vann moved the crates', 'statement'],
  ['Isia took them.', 'statement'],
  ['who moved the crates', 'question'],
  ['harbour master name', 'question'],
  ['The crates went where?” ', 'question'],
  ["I'm trying to find what the crates cost.", 'question'],
  ['List the drivers of the van', 'list'],
  ['Which firms were paid?', 'list'],
  ['Which address was used?', 'question'],
  ['Who runs the yard now?', 'latest'],
  ['What were total current assets?', 'question'],
])('reads "%s" as a %s', (text, form) => expect(readGrammar(text).form).toBe(form));

it.each([
  ['Where did the clerk who signed the lease work before?', 'the clerk who signed the lease'],
  ['When was the pilot who grounded the barge hired?', 'the pilot who grounded the barge'],
  ['Who owns the firm behind the new pier?', 'the firm behind the new pier'],
  ["What did the yard's chief engineer study?", "the yard's chief engineer"],
  ['How old was the skipper seen at the quay when he retired?', 'the skipper seen at the quay'],
  ['How much was the claim settled for?', undefined],
  ['Who is the head of sales?', undefined],
  ['The clerk who signed the lease was paid.', undefined],
])('finds in "%s" the description %j', (text, part) =>
  expect(readGrammar(text).description?.text).toBe(part),
);

it.each([
  ['How many crates were lost?', 'number', false],
  ['When did Vann write to the bank?', 'time', true],
  ['Who sent the invoice?', 'name', true],
  ['Who trained the clerk who sent the invoice?', 'name', false],
])('knows what "%s" wants', (text, wants, asksEnvelope) =>
  expect(readGrammar(text)).toMatchObject({ wants, asksEnvelope }),
);

it('reads the longest question in bounded time', () => {
  for (const word of ['the ', "A's ", 'the chief ', 'Aa '])
    expect(readGrammar(`Who ${word.repeat(2000 / word.length)}?`).form).toBe('question');
});
