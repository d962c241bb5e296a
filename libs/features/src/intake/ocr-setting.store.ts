import type { Transaction } from '@trails/database';

const DEFAULT_LANGUAGES = ['eng'];

export async function readOcrLanguages({ db, workspaceId }: Transaction): Promise<string[]> {
  return (await db.ocrSetting.findUnique({ where: { workspaceId } }))?.languages ?? DEFAULT_LANGUAGES;
}

export async function setOcrLanguages({ db, workspaceId }: Transaction, languages: string[]): Promise<void> {
  await db.ocrSetting.upsert({
    where: { workspaceId },
    create: { workspaceId, languages },
    update: { languages },
  });
}
