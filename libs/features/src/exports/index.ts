export { graphmlData, graphmlHead } from './graphml-parts';
export { redactConclusions } from './conclusion.store';
export { ConclusionsService } from './conclusions.service';
export { type Cell, writeCsv } from './csv';
export { inBatches } from './graph-batches';
export { ExportsModule } from './exports.module';
export { FindingService } from './finding.service';
export { FRAGMENT_COLUMNS, fragmentCells, TablesService } from './tables.service';
export { escapeMarkup } from './xml-text';
export {
  type Block,
  heading,
  type IndexEntry,
  lead,
  note,
  type Prose,
  type Report,
  subheading,
  type Telling,
  warning,
} from './report/blocks';
export { describeReverted, evidenceBlocks, findingWarnings } from './report/compose-report';
export type { Finding } from './report/finding';
export { citeFragment } from './report/quote';
export { readPicture } from './report/read-picture';
export { toHtml } from './report/to-html';
export { writeWord } from './report/write-word';
export { writeZip } from './zip';
