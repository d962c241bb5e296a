import { describePlace } from '@trails/contracts';
import { read } from '../testing/files';
import { openDocument } from '../testing/office';

const p = (text: string) => `<text:p>${text}</text:p>`;
const cell = (text: string, attributes = '') =>
  `<table:table-cell ${attributes}>${p(text)}</table:table-cell>`;
const row = (cells: string, attributes = '') => `<table:table-row ${attributes}>${cells}</table:table-row>`;
const cited = async (file) =>
  (await read('a', file)).passages.map(({ locator, text }) => [describePlace(locator), text]);

describe('OpenDocument', () => {
  it('reads text with its numbers, deletions, notes and headers', async () => {
    const level = (at) =>
      `<text:list-level-style-number text:level="${at}" style:num-format="1" text:display-levels="${at}"/>`;
    const list = (inner) =>
      `<text:list text:style-name="L"><text:list-item>${inner}</text:list-item></text:list>`;
    const author = '<dc:creator>Per Ek</dc:creator>';
    const body = `<text:tracked-changes><text:changed-region text:id="a"><text:deletion>
        <office:change-info>${author}</office:change-info>${p('twice')}</text:deletion></text:changed-region></text:tracked-changes>
      <text:h>Terms</text:h>
      ${list(p(`Pay <text:change text:change-id="a"/> now<office:annotation>${author}${p('Why?')}</office:annotation>`) + list(p(`In cash<text:note><text:note-body>${p('Or gold')}</text:note-body></text:note>`)))}`;
    const file = openDocument(
      'text',
      body,
      `<text:list-style style:name="L">${level(1)}${level(2)}</text:list-style>`,
      {
        'styles.xml': `<s><office:master-styles><style:master-page><style:header>${p('Ness Freight')}</style:header></style:master-page></office:master-styles></s>`,
      },
    );
    expect(await cited(file)).toEqual([
      ['under “Terms”, paragraph 1', 'Terms\n\n1 Pay [deleted by Per Ek: twice] now\n1.1 In cash[1]'],
      ['under “Terms”, paragraph 1, comment', 'Comment by Per Ek: Why?'],
      ['under “Terms”, paragraph 2, footnote 1', 'Or gold'],
      ['header', 'Ness Freight'],
    ]);
  });

  it('reads a sheet through its repeated and merged cells', async () => {
    const rows = [
      row(
        '<table:table-cell table:number-columns-repeated="16384"/>',
        'table:number-rows-repeated="1000000"',
      ),
      row(cell('Company') + cell('Date')),
      row(
        cell('Tern Ltd', 'table:number-rows-spanned="2"') + cell('1/2/24', 'office:date-value="2024-02-01"'),
      ),
      row(`<table:covered-table-cell/>${cell('open')}`),
    ];
    expect(
      await cited(
        openDocument('spreadsheet', `<table:table table:name="Pay">${rows.join('')}</table:table>`),
      ),
    ).toEqual([
      ['sheet Pay, row 1000002', 'Company: Tern Ltd; Date: 2024-02-01'],
      ['sheet Pay, row 1000003', 'Company: Tern Ltd; Date: open'],
    ]);
  });

  it('refuses a sheet whose repeats would expand too far', async () => {
    const flood = row(
      cell('x', 'table:number-columns-repeated="16384"'),
      'table:number-rows-repeated="1000000"',
    );
    await expect(
      cited(openDocument('spreadsheet', `<table:table>${flood}</table:table>`)),
    ).rejects.toMatchObject({ code: 'too-large' });
  });

  it('cites a presentation by slide', async () => {
    const frame = (text, kind = '') =>
      `<draw:frame presentation:class="${kind}"><draw:text-box>${p(text)}</draw:text-box></draw:frame>`;
    const pages = `<draw:page>${frame('Buy')}${frame('Plan', 'title')}<presentation:notes>${frame('Say little')}</presentation:notes></draw:page>
      <draw:page>${frame('Sell')}</draw:page>`;
    expect(await cited(openDocument('presentation', pages))).toEqual([
      ['slide 1', 'Plan\n\nBuy'],
      ['slide 1, notes', 'Say little'],
      ['slide 2', 'Sell'],
    ]);
  });

  it('says that a file is encrypted', async () => {
    const file = openDocument('text', '', '', {
      'META-INF/manifest.xml': '<m><e><manifest:encryption-data/></e></m>',
    });
    await expect(cited(file)).rejects.toMatchObject({ code: 'encrypted' });
  });
});
