import { eraseEntries } from '../casebook';
import { eraseCharts, eraseRelations } from '../charts';
import { eraseFromReport } from '../case-report';
import { eraseEventNotes } from '../chronology';
import { endRunningDrills } from '../drill-copies';
import { eraseEntityDecisions } from '../entities';
import { redactConclusions } from '../exports';
import { eraseModelWork } from '../models';
import type { Eraser } from '../redaction';
import { eraseResearch } from '../research';
import { eraseSavedSearches } from '../search';
import { eraseComments } from '../teamwork';
import { eraseBlobs, eraseDocumentRows, redactDescription } from './erase-documents';
import { eraseEdits } from './erase-edits';
import { redactConnections } from './redact-connections';
import { redactQuestions } from './redact-questions';
import { redactRuns } from './redact-runs';
import { redactRunSearches, redactScopes } from './redact-scopes';

interface Declaration {
  /** Columns as `table.column`, and the text in a run's result as `runs.result.path`. */
  fields: string[];
  erase?: Eraser;
}

/**
 * Every stored field that can hold evidence, with what takes erased evidence out of it. An erasure runs these in
 * order. A test fails on any text field that is neither here nor among the `PLAIN_FIELDS`.
 */
export const EVIDENCE_FIELDS: Declaration[] = [
  // Deleted before the rest, because the erased text is what they are searched for.
  { fields: ['fragments.content'] },
  // A search may spell a file's name, so these come before the names go.
  { fields: ['saved_searches.name', 'saved_searches.q'], erase: eraseSavedSearches },
  { fields: ['runs.request'], erase: redactRunSearches },
  { fields: ['blob_chunks.bytes'], erase: eraseBlobs },
  {
    fields: ['documents.names', 'documents.details', 'documents.provenance', 'documents.failure_reason'],
    erase: eraseDocumentRows,
  },
  { fields: ['graph_edits.typed', 'graph_edits.prepared'], erase: eraseEdits },
  { fields: ['entity_decisions.label', 'refused_duplicates.labels'], erase: eraseEntityDecisions },
  {
    fields: [
      'linkReasons',
      'contrary.reason',
      'corridors.steps.link.reason',
      'corridors.steps.terms',
      'answer.quotes.text',
      'answer.missing',
      'answer.spellings.typed',
      'answer.spellings.found',
    ].map((path) => `runs.result.${path}`),
    erase: redactRuns,
  },
  { fields: ['runs.request'], erase: redactScopes },
  {
    fields: ['from.label', 'to.label', 'relation'].map((path) => `runs.result.corridors.steps.tie.${path}`),
    erase: redactConnections,
  },
  { fields: ['charts.title', 'charts.note'], erase: eraseCharts },
  { fields: ['relations.label'], erase: eraseRelations },
  { fields: ['cases.description'], erase: redactDescription },
  { fields: ['event_notes.found', 'event_notes.happened', 'event_notes.text'], erase: eraseEventNotes },
  { fields: ['comments.text'], erase: eraseComments },
  {
    fields: ['casebook_entries.quote', 'casebook_entries.note', 'casebook_entries.tags'],
    erase: eraseEntries,
  },
  { fields: ['conclusions.text'], erase: redactConclusions },
  { fields: ['report_versions.content'], erase: eraseFromReport },
  {
    fields: [
      'judgements.key',
      'judgements.value',
      'score_sets.rationales',
      'narratives.content',
      'model_charges.call_key',
    ],
    erase: eraseModelWork,
  },
  { fields: ['researches.request', 'researches.analysis'], erase: eraseResearch },
  // After research, which tells a model's hypotheses from people's.
  {
    fields: [
      'hypotheses.text',
      'hypotheses.framings',
      'runs.request',
      'runs.manifest',
      'runs.result.framings',
      'runs.result.unmatchedTerms',
      'cold_runs.manifest',
    ],
    erase: redactQuestions,
  },
  // A running drill's copy of the case holds all of the above.
  {
    fields: [],
    erase: (tx, { caseId }) => endRunningDrills(tx, caseId, 'Evidence was erased while it ran.'),
  },
];
