import { arrayBuffer } from 'node:stream/consumers';
import { routes } from '@trails/contracts';
import PDFDocument from 'pdfkit';
import { eventually } from '../../server/programs';
import { type CaseParams, untilIdle } from '../../server/team';
import { timeReads } from './time-reads';
import type { TimedCase } from './timed-case';

const because = { body: { reason: 'A benchmark.' } };

/** The routes that change a case, ending with its deletion. */
export async function timeChanges(subject: TimedCase, withExports: boolean): Promise<void> {
  await judge(subject, withExports);
  await varyRuns(subject);
  await police(subject);
  await drill(subject);
  await changeEvidence(subject);
  await revisitDocuments(subject);
  await windUp(subject);
}

async function judge(subject: TimedCase, withExports: boolean): Promise<void> {
  const { params, run } = subject;
  const api = subject.timing(subject.admin.api);
  const [{ id: fragmentId }] = run.fragments;
  const ofRun = { ...params, runId: run.id };
  const mark = {
    hypothesisId: run.hypothesisId,
    target: 'fragment',
    targetId: fragmentId,
    label: 'keep',
  } as const;
  await subject.colleague.api(routes.setMark, { params, body: mark });
  await api(routes.setMark, { params, body: mark });
  const comment = await api(routes.createComment, {
    params,
    body: { target: { fragmentId }, text: 'Seen.' },
  });
  await api(routes.deleteComment, { params: { ...params, commentId: comment.id } });
  const { id: hypothesisId, revision } = await api(routes.createHypothesis, {
    params,
    body: { text: 'Who?' },
  });
  await api(routes.editHypothesis, { params: { ...params, hypothesisId }, body: { text: 'Why?', revision } });
  await api(routes.recordReading, { params, body: { fragmentIds: [fragmentId] } });
  await api(routes.saveConclusion, { params: ofRun, body: { text: 'It holds.' } });
  await api(routes.exportFinding, { params: ofRun, body: { format: withExports ? 'zip' : 'docx' } });
  await api(routes.verifyRun, { params: ofRun });
}

async function varyRuns(subject: TimedCase): Promise<void> {
  const { params, run } = subject;
  const api = subject.timing(subject.admin.api);
  const [{ id: fragmentId, documentId }] = run.fragments;
  const ofRun = { params: { ...params, runId: run.id } };
  await api(routes.startWhatIf, { ...ofRun, body: { suppressed: [fragmentId] } });
  await api(routes.startColdRun, ofRun);
  await api(routes.suppressSource, { ...ofRun, body: { documentId } }).catch(() => undefined);
  for (const ending of [routes.cancelRun, routes.finishRun]) {
    const { id } = await api(routes.startRun, {
      params,
      body: { hypothesisId: run.hypothesisId, stepped: true },
    });
    await api(routes.stepRun, { params: { ...params, runId: id }, body: {} });
    await api(ending, { params: { ...params, runId: id } });
  }
  await untilIdle(subject.topology);
}

async function police(subject: TimedCase): Promise<void> {
  const { params, run, colleague, topology } = subject;
  const api = subject.timing(subject.admin.api);
  const person = { params: { ...params, userId: colleague.id }, ...because };
  for (const route of [routes.revokeContributor, routes.revertContributor, routes.reinstateContributor])
    await api(route, person);
  const document = { params: { ...params, documentId: run.fragments[0].documentId }, ...because };
  await api(routes.revertByDocument, document);
  await api(routes.restoreByDocument, document);
  await subject.time('(a sweep)', async () => {
    await api(routes.startSweep, { params, body: { caseId: params.caseId } });
    await untilIdle(topology);
  });
  const [{ id: recordId }] = (await api(routes.listWardenRecords, { params })).items;
  // The newest record is about a document, so the colleague has no part in it.
  await api(routes.setWorkspaceRole, { params: person.params, body: { role: 'admin' } });
  await subject.timing(colleague.api)(routes.signOffWardenRecord, {
    params: { ...params, recordId },
    body: { note: 'Read.' },
  });
  await api(routes.setWorkspaceRole, { params: person.params, body: { role: 'member' } });
  await timeReads(subject, false, { recordId });
  const ids = (await api(routes.listNotices, { params })).items.map(({ id }) => id);
  await api(routes.markNoticesRead, { params, body: { ids } });
}

async function drill(subject: TimedCase): Promise<void> {
  const api = subject.timing(subject.admin.api);
  const { failure } = await subject.time('(a drill)', async () => {
    const { id: drillId } = await api(routes.startDrill, { params: subject.params, body: {} });
    return eventually(
      'the drill',
      async () => {
        const current = await api(routes.getDrill, { params: { ...subject.params, drillId } });
        return current.status === 'running' ? undefined : current;
      },
      600_000,
      200,
    );
  });
  if (failure) throw new Error(failure);
}

async function changeEvidence(subject: TimedCase): Promise<void> {
  const { params, run, seat, topology } = subject;
  const api = subject.timing(subject.admin.api);
  const nextRun = (after: string): Promise<number> =>
    subject.time(`(the run after ${after})`, () => seat.timeRun());
  // The drill's copy of a very large case takes its place among the cached graphs.
  await nextRun('a drill');
  const files = [{ name: 'memo.txt', content: new Blob(['The crate left the warehouse on Monday.']) }];
  const [{ id: documentId }] = (await api(routes.uploadDocuments, { params, files })).documents;
  await nextRun('an upload');
  await api(routes.addNote, { params, body: { title: 'A note', text: 'The van was green.' } });
  await untilIdle(topology);
  const [from, to] = run.fragments.map(({ id }) => id);
  const edit = await api(routes.addEdit, { params, body: { edit: { kind: 'cut-link', from, to } } });
  await nextRun('an edit');
  await api(routes.undoEdit, { params: { ...params, editId: edit.id } });
  const memo = { params: { ...params, documentId } };
  await api(routes.withdrawDocument, memo);
  await nextRun('a withdrawal');
  await api(routes.restoreDocument, memo);
  await api(routes.eraseDocument, memo);
  await nextRun('an erasure');
}

async function revisitDocuments(subject: TimedCase): Promise<void> {
  const { admin, params } = subject;
  const api = subject.timing(admin.api);
  const pdf = new PDFDocument().text('The crane was inspected in March.');
  pdf.end();
  const upload = async (name: string, content: Blob): Promise<CaseParams & { documentId: string }> => {
    const { documents } = await admin.api(routes.uploadDocuments, { params, files: [{ name, content }] });
    await untilIdle(subject.topology);
    return { ...params, documentId: documents[0].id };
  };
  const report = await upload('report.pdf', new Blob([await arrayBuffer(pdf)]));
  await api(routes.getPageImage, { params: { ...report, page: 1 } });
  await api(routes.retryDocument, { params: await upload('blank.txt', new Blob([' '])) });
}

async function windUp(subject: TimedCase): Promise<void> {
  const { params, colleague } = subject;
  const api = subject.timing(subject.admin.api);
  const member = { ...params, userId: colleague.id };
  await untilIdle(subject.topology);
  await api(routes.editCase, { params, body: { title: 'Renamed' } });
  await api(routes.setCaseMember, { params: member, body: { role: 'viewer' } });
  await api(routes.removeCaseMember, { params: member });
  await api(routes.pruneRuns, { params, body: { ...because.body, before: new Date().toISOString() } });
  await api(routes.resetCase, { params });
  await api(routes.setCaseClosed, { params, body: { closed: true } });
  await api(routes.deleteCase, { params });
}
