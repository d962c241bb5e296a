import { type Cite, citeMark, type ReportBlock, type Span } from '@trails/contracts';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { sourcePath } from '../evidence/citation';
import classes from './report.module.css';

type Of<Kind> = Extract<ReportBlock, { kind: Kind }>;

const HEADINGS: Record<string, 'h2' | 'h3' | undefined> = { heading: 'h2', subheading: 'h2', label: 'h3' };

export function CiteLink({ cite }: { cite: Cite }): ReactNode {
  const { documentId, fragmentId: id, label, flag } = cite;
  return (
    <Link
      to={sourcePath(useCase().path, { documentId, id })}
      className={flag ? `${classes.cite} ${classes.warning}` : classes.cite}
      title={[label, flag].filter(Boolean).join('. ')}
    >
      {citeMark(cite)}
    </Link>
  );
}

function Spans({ spans }: { spans: Span[] }): ReactNode {
  return spans.map(({ text, bold, italic, cite }, index) => (
    <Fragment key={index}>
      {bold ? <strong>{text}</strong> : italic ? <em>{text}</em> : text}
      {cite && <CiteLink cite={cite} />}
    </Fragment>
  ));
}

function Quotation({ pieces, contrary, cite, citation, remarks }: Of<'quotation'>): ReactNode {
  return (
    <figure>
      <blockquote dir="auto" data-contrary={contrary || undefined}>
        {pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}
      </blockquote>
      <figcaption className={classes.note}>
        {cite && <CiteLink cite={cite} />} {citation}
        {cite?.flag && <div className={classes.warning}>{cite.flag}</div>}
        {remarks.map((remark, index) => (
          <div key={index}>
            <i>{remark}</i>
          </div>
        ))}
      </figcaption>
    </figure>
  );
}

function Grid({ columns, rows }: Of<'table'>): ReactNode {
  return (
    <div className={classes.wide}>
      <table>
        <thead>
          <tr>
            {columns.map(({ name, share }) => (
              <th key={name} scope="col" style={{ width: `${share * 100}%` }}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((spans, column) => (
                <td key={column} dir="auto">
                  <Spans spans={spans} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function OneBlock({ block }: { block: ReportBlock }): ReactNode {
  if (block.kind === 'quotation') return <Quotation {...block} />;
  if (block.kind === 'table') return <Grid {...block} />;
  if (block.kind === 'picture')
    return (
      <figure>
        <img alt={block.label} src={`data:image/png;base64,${block.picture.png}`} draggable={false} />
        <figcaption className={classes.note}>{block.caption}</figcaption>
      </figure>
    );
  const Tag = HEADINGS[block.kind] ?? 'p';
  return (
    <Tag className={classes[block.kind]} dir="auto">
      {block.text}
    </Tag>
  );
}

/** What an export will hold at this place. */
export function Blocks({ blocks }: { blocks: ReportBlock[] }): ReactNode {
  return blocks.map((block, index) => <OneBlock key={index} block={block} />);
}
