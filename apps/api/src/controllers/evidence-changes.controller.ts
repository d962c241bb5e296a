import { Controller } from '@nestjs/common';
import { EditsService, WithdrawalService } from '@trails/features/documents';
import { EntityCorrectionsService } from '@trails/features/entities';
import { ErasureService } from '@trails/features/erasure';
import { RereadService, UploadsService } from '@trails/features/intake';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class EvidenceChangesController {
  constructor(
    private readonly uploads: UploadsService,
    private readonly edits: EditsService,
    private readonly entities: EntityCorrectionsService,
    private readonly withdrawal: WithdrawalService,
    private readonly reread: RereadService,
    private readonly erasure: ErasureService,
  ) {}

  @Route('addNote')
  async addNote(@Checked() { scope, body }: Call<'addNote'>): Reply<'addNote'> {
    return this.uploads.addNote(scope, body);
  }

  @Route('retryDocument')
  async retryDocument(@Checked() { scope }: Call<'retryDocument'>): Reply<'retryDocument'> {
    return this.uploads.retry(scope);
  }

  @Route('rereadDocument')
  async rereadDocument(@Checked() { scope }: Call<'rereadDocument'>): Reply<'rereadDocument'> {
    return this.reread.one(scope);
  }

  @Route('rereadOutdated')
  async rereadOutdated(@Checked() { scope }: Call<'rereadOutdated'>): Reply<'rereadOutdated'> {
    return this.reread.outdated(scope);
  }

  @Route('withdrawDocument')
  async withdrawDocument(@Checked() { scope }: Call<'withdrawDocument'>): Reply<'withdrawDocument'> {
    return this.withdrawal.change(scope, 'withdrawn');
  }

  @Route('restoreDocument')
  async restoreDocument(@Checked() { scope }: Call<'restoreDocument'>): Reply<'restoreDocument'> {
    return this.withdrawal.change(scope, 'restored');
  }

  @Route('eraseDocument')
  async eraseDocument(@Checked() { scope }: Call<'eraseDocument'>): Reply<'eraseDocument'> {
    return this.erasure.erase(scope);
  }

  @Route('listEdits')
  async listEdits(@Checked() { scope, query }: Call<'listEdits'>): Reply<'listEdits'> {
    return this.edits.list(scope, query);
  }

  @Route('addEdit')
  async addEdit(@Checked() { scope, body }: Call<'addEdit'>): Reply<'addEdit'> {
    const { edit } = body;
    return edit.kind === 'merge-names' ? this.entities.addMerge(scope, edit) : this.edits.add(scope, edit);
  }

  @Route('undoEdit')
  async undoEdit(@Checked() { scope }: Call<'undoEdit'>): Reply<'undoEdit'> {
    await this.edits.undo(scope);
  }
}
