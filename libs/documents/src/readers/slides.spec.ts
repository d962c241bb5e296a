import { describePlace } from '@trails/contracts';
import { read, zip } from '../testing/files';
import { relations } from '../testing/office';

const body = (text: string) => `<p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody>`;
const shape = (text: string, role?: string) =>
  `<p:sp>${role ? `<p:nvSpPr><p:ph type="${role}"/></p:nvSpPr>` : ''}${body(text)}</p:sp>`;

it('cites PowerPoint by slide, in the order of the show, with notes, comments, tables and charts', async () => {
  const row = (...cells: string[]) =>
    `<a:tr>${cells.map((cell) => `<a:tc>${body(cell)}</a:tc>`).join('')}</a:tr>`;
  const point = (value) => `<c:pt idx="0"><c:v>${value}</c:v></c:pt>`;
  const file = zip({
    'ppt/presentation.xml':
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b"/><p:sldId id="8" r:id="a"/></p:sldIdLst></p:presentation>',
    'ppt/_rels/presentation.xml.rels': relations({
      a: ['slide', 'a.xml'],
      b: ['slide', 'b.xml'],
      c: ['commentAuthors', 'people.xml'],
    }),
    'ppt/people.xml': '<p:cmAuthorLst><p:cmAuthor id="0" name="Per Ek"/></p:cmAuthorLst>',
    'ppt/b.xml': `<p:sld><p:grpSp>${shape('Buy the yard')}</p:grpSp>${shape('Plan', 'title')}${shape('Draft', 'ftr')}</p:sld>`,
    'ppt/_rels/b.xml.rels': relations({ a: ['notesSlide', 'notes.xml'], b: ['comments', 'comments.xml'] }),
    'ppt/notes.xml': `<p:notes>${shape('Say little', 'body')}${shape('1', 'sldNum')}</p:notes>`,
    'ppt/comments.xml': '<p:cmLst><p:cm authorId="0"><p:text>Too dear</p:text></p:cm></p:cmLst>',
    'ppt/a.xml': `<p:sld show="0"><p:graphicFrame><a:tbl>${row('Name', 'Town')}${row('Ida', 'Ness')}</a:tbl></p:graphicFrame>
      <p:graphicFrame><c:chart r:id="a"/></p:graphicFrame>${shape('Draft', 'ftr')}</p:sld>`,
    'ppt/_rels/a.xml.rels': relations({ a: ['chart', 'chart.xml'] }),
    'ppt/chart.xml': `<c:chartSpace><c:ser><c:tx>${point('Sales')}</c:tx><c:cat>${point('North')}</c:cat><c:val>${point(5)}</c:val></c:ser></c:chartSpace>`,
  });
  const { passages, warnings } = await read('a.pptx', file);
  expect(passages.map(({ locator, text }) => [describePlace(locator), text])).toEqual([
    ['slide 1', 'Plan\n\nBuy the yard'],
    ['slide 1, notes', 'Say little'],
    ['slide 1, comment', 'Comment by Per Ek: Too dear'],
    ['slide 2, row 2, hidden', 'Name: Ida; Town: Ness'],
    ['slide 2, row 2, hidden', 'Category: North; Sales: 5'],
    ['footer', 'Draft'],
  ]);
  expect(warnings).toEqual([expect.stringContaining('Slide 2 is hidden')]);
});
