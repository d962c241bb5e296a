import { Controller, type StreamableFile } from '@nestjs/common';
import {
  CaseFilesService,
  CaseLifecycleService,
  CaseMembersService,
  CasesService,
} from '@trails/features/cases';
import { demoCase } from '@trails/features/demo';
import { streamed } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class CasesController {
  constructor(
    private readonly cases: CasesService,
    private readonly caseFiles: CaseFilesService,
    private readonly lifecycle: CaseLifecycleService,
    private readonly members: CaseMembersService,
  ) {}

  @Route('listCases')
  async listCases(@Checked() { scope, query, actor }: Call<'listCases'>): Reply<'listCases'> {
    return this.cases.list(scope, query, actor.token?.caseId ?? undefined);
  }

  @Route('createCase')
  async createCase(@Checked() { scope, body }: Call<'createCase'>): Reply<'createCase'> {
    return this.cases.create(scope, body);
  }

  @Route('importCase')
  async importCase(@Checked() { scope, files }: Call<'importCase'>): Reply<'importCase'> {
    return this.caseFiles.importText(scope, files[0].bytes);
  }

  @Route('createDemoCase')
  async createDemoCase(@Checked() { scope }: Call<'createDemoCase'>): Reply<'createDemoCase'> {
    return this.caseFiles.import(scope, demoCase);
  }

  @Route('getCase')
  async getCase(@Checked() { scope }: Call<'getCase'>): Reply<'getCase'> {
    return this.cases.readState(scope);
  }

  @Route('editCase')
  async editCase(@Checked() { scope, body }: Call<'editCase'>): Reply<'editCase'> {
    await this.lifecycle.edit(scope, body);
  }

  @Route('setCaseClosed')
  async setCaseClosed(@Checked() { scope, body }: Call<'setCaseClosed'>): Reply<'setCaseClosed'> {
    await this.lifecycle.setClosed(scope, body.closed);
  }

  @Route('deleteCase')
  async deleteCase(@Checked() { scope }: Call<'deleteCase'>): Reply<'deleteCase'> {
    await this.lifecycle.delete(scope);
  }

  @Route('exportCase')
  async exportCase(@Checked() { scope }: Call<'exportCase'>): Promise<StreamableFile> {
    return streamed('application/json; charset=utf-8', await this.caseFiles.export(scope));
  }

  @Route('validateCase')
  async validateCase(@Checked() { scope, query }: Call<'validateCase'>): Reply<'validateCase'> {
    return this.caseFiles.validate(scope, query);
  }

  @Route('listCaseMembers')
  async listCaseMembers(@Checked() { scope, query }: Call<'listCaseMembers'>): Reply<'listCaseMembers'> {
    return this.members.list(scope, query);
  }

  @Route('setCaseMember')
  async setCaseMember(@Checked() { scope, params, body }: Call<'setCaseMember'>): Reply<'setCaseMember'> {
    await this.members.set(scope, params.userId, body.role);
  }

  @Route('removeCaseMember')
  async removeCaseMember(@Checked() { scope, params }: Call<'removeCaseMember'>): Reply<'removeCaseMember'> {
    await this.members.remove(scope, params.userId);
  }
}
