import { Controller } from '@nestjs/common';
import { BrowseService } from '@trails/features/evidence/browse.service';
import { DocumentsService } from '@trails/features/evidence/documents.service';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class EvidenceController {
  constructor(
    private readonly documents: DocumentsService,
    private readonly browse: BrowseService,
  ) {}

  @Route('uploadDocuments')
  async uploadDocuments(@Checked() { scope, files }: Call<'uploadDocuments'>): Reply<'uploadDocuments'> {
    return { documents: await this.documents.upload(scope, files) };
  }

  @Route('listDocuments')
  async listDocuments(@Checked() { scope, query }: Call<'listDocuments'>): Reply<'listDocuments'> {
    return this.documents.list(scope, query);
  }

  @Route('listFragments')
  async listFragments(@Checked() { scope, query }: Call<'listFragments'>): Reply<'listFragments'> {
    return this.browse.listFragments(scope, query);
  }

  @Route('getFragment')
  async getFragment(@Checked() { scope }: Call<'getFragment'>): Reply<'getFragment'> {
    return this.browse.describeFragment(scope);
  }

  @Route('getMap')
  async getMap(@Checked() { scope, query }: Call<'getMap'>): Reply<'getMap'> {
    return this.browse.drawMap(scope, query.limit);
  }
}
