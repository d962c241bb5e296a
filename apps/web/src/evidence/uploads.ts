import {
  ApiError,
  routes,
  type SkippedFile,
  toBatches,
  UPLOAD_LIMITS,
  type UploadFile,
} from '@trails/contracts';
import { useSyncExternalStore } from 'react';
import { api, messageOf, refreshCase } from '../api/client';
import type { CaseScope } from '../app/scope';

export interface Upload {
  total: number;
  /** Sent or given up on. */
  settled: number;
  unsent: { file: UploadFile; reason: string }[];
  /** Sent, and not added. */
  skipped: SkippedFile[];
}

// Kept outside React, so that an upload goes on while its owner looks at other pages.
const uploads = new Map<string, Upload>();
const listeners = new Set<() => void>();
const IDLE: Upload = { total: 0, settled: 0, unsent: [], skipped: [] };

function update(caseId: string, change: (upload: Upload) => Partial<Upload>): void {
  const upload = uploads.get(caseId) ?? IDLE;
  uploads.set(caseId, { ...upload, ...change(upload) });
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useUpload(caseId: string): Upload {
  return useSyncExternalStore(subscribe, () => uploads.get(caseId) ?? IDLE);
}

function settle(caseId: string, files: UploadFile[], reason?: string): void {
  update(caseId, ({ settled, unsent }) => ({
    settled: settled + files.length,
    unsent: reason === undefined ? unsent : [...unsent, ...files.map((file) => ({ file, reason }))],
  }));
}

async function sendBatch(params: CaseScope['params'], files: UploadFile[]): Promise<void> {
  try {
    const reply = await api(routes.uploadDocuments, { params, files });
    update(params.caseId, ({ skipped }) => ({ skipped: [...skipped, ...reply.skipped] }));
    settle(params.caseId, files);
  } catch (error) {
    const aboutOneFile = error instanceof ApiError && [400, 422].includes(error.problem.status);
    if (!aboutOneFile || files.length === 1) return settle(params.caseId, files, messageOf(error));
    // Halving finds the file at fault without losing the rest.
    await sendBatch(params, files.slice(0, files.length >> 1));
    await sendBatch(params, files.slice(files.length >> 1));
  }
}

export async function sendFiles(params: CaseScope['params'], files: UploadFile[]): Promise<void> {
  const { caseId } = params;
  const fits = (file: UploadFile): boolean => file.content.size <= UPLOAD_LIMITS.fileBytes;
  const warnBeforeLeaving = (event: Event): void => event.preventDefault();
  update(caseId, ({ total, settled }) =>
    total === settled ? { total: files.length, settled: 0, skipped: [] } : { total: total + files.length },
  );
  settle(
    caseId,
    files.filter((file) => !fits(file)),
    `It is larger than the limit of ${UPLOAD_LIMITS.fileBytes / 2 ** 20} MB.`,
  );
  addEventListener('beforeunload', warnBeforeLeaving);
  for (const batch of toBatches(files.filter(fits))) await sendBatch(params, batch);
  removeEventListener('beforeunload', warnBeforeLeaving);
  await refreshCase(caseId);
}

export function dismissSkipped(caseId: string): void {
  update(caseId, () => ({ skipped: [] }));
}

/** Clears the list of unsent files, and returns them. */
export function takeUnsent(caseId: string): UploadFile[] {
  const files = (uploads.get(caseId) ?? IDLE).unsent.map(({ file }) => file);
  update(caseId, () => ({ unsent: [] }));
  return files;
}
