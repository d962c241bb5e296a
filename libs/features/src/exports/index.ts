export { graphmlData, graphmlHead } from './graphml-parts';
export { redactConclusions } from './conclusion.store';
export { ConclusionsService } from './conclusions.service';
export { ExportsModule } from './exports.module';
export { FindingService } from './finding.service';
export { TablesService } from './tables.service';
export { escapeMarkup } from './xml-text';
