import type { Activity } from '@trails/contracts';
import { sentenceCase } from '../ui/format';

/** What the actor did. `$` stands for the person concerned. */
const DEEDS: Record<string, string> = {
  'case.closed': 'closed the case',
  'case.edited': 'changed the title or description',
  'case.reopened': 'reopened the case',
  'case.reset': 'archived all runs',
  'casebook.edited': 'tagged or annotated a casebook entry',
  'casebook.removed': 'took an entry out of the casebook',
  'casebook.saved': 'saved to the casebook',
  'chart.deleted': 'deleted a chart',
  'chart.saved': 'saved a chart',
  'chronology.added': 'added an event',
  'chronology.changed': 'changed an event',
  'comment.created': 'commented',
  'comment.deleted': 'deleted a comment',
  'documents.edit-undone': 'undid a correction',
  'documents.edited': 'made a correction',
  'entity.changed': 'retyped, hid or showed an entity',
  'entity.told-apart': 'said that two entities are not the same',
  'documents.erased': 'erased a document',
  'documents.reread': 'had documents read again',
  'documents.restored': 'restored a document',
  'documents.uploaded': 'added evidence',
  'documents.withdrawn': 'withdrew a document',
  'hypothesis.archived': 'archived a hypothesis',
  'hypothesis.created': 'added a hypothesis',
  'hypothesis.demoted': 'made a hypothesis a plain question',
  'hypothesis.edited': 'reworded a hypothesis',
  'hypothesis.ordered': 'reordered the hypotheses',
  'hypothesis.restored': 'restored a hypothesis',
  'mark.set': 'made a mark',
  'mark.undone': 'undid a mark',
  'member.added': 'added $',
  'member.removed': 'removed $',
  'member.role-changed': 'changed the role of $',
  'relation.deleted': 'deleted a drawn relation',
  'relation.drawn': 'drew a relation',
  'report.edited': 'worked on the report',
  'research.cancelled': 'cancelled web research',
  'research.started': 'started web research',
  'run.cancelled': 'cancelled a run',
  'run.finished': 'finished a run',
  'run.narrated': 'had a corridor put into words',
  'run.queued': 'started a run',
  'run.stepped': 'stepped a run',
  'search.deleted': 'deleted a saved search',
  'search.saved': 'saved a search',
};

/** The server's own steps, which pages follow and people need not read. */
const BACKGROUND = [
  'commons.changed',
  'documents.read',
  'entities.typed',
  'research.advanced',
  'run.judged',
  'run.paused',
  'run.resumed',
];

/** The page, under the case's address, that shows each kind of subject. */
const PAGES: Record<string, string> = {
  casebook: 'casebook',
  chronology: 'timeline?show=pinned',
  comment: 'casebook/comments',
  chart: 'map',
  relation: 'map',
  documents: 'documents',
  hypothesis: '',
  member: 'members',
  report: 'casebook/report',
  search: 'search',
};

export interface ActivityLine {
  id: string;
  sentence: string;
  times: number;
  createdAt: string;
  page?: string;
}

function sentenceOf({ type, actorName, subjectName }: Activity): string {
  if (!actorName) return sentenceCase(type.replace('.', ' '));
  if (!Object.hasOwn(DEEDS, type)) return `${actorName}: ${type.replace(/[.-]/g, ' ')}`;
  return `${actorName} ${DEEDS[type].replace('$', () => subjectName ?? 'someone')}`;
}

function pageOf({ type, subjectId }: Activity): string | undefined {
  const [subject] = type.split('.');
  return subject === 'run' ? `runs/${subjectId}` : PAGES[subject];
}

/** Events in a row that read alike become one line: a large folder arrives as many uploads. */
export function describeActivity(events: Activity[]): ActivityLine[] {
  const lines: ActivityLine[] = [];
  for (const event of events.filter(({ type }) => !BACKGROUND.includes(type))) {
    const [sentence, page, last] = [sentenceOf(event), pageOf(event), lines.at(-1)];
    if (last?.sentence === sentence && last.page === page) last.times += 1;
    else lines.push({ id: String(event.sequence), sentence, page, times: 1, createdAt: event.createdAt });
  }
  return lines;
}
