import { Controller, StreamableFile } from '@nestjs/common';
import { DocumentsService, OriginalsService } from '@trails/features/documents';
import { BrowseService } from '@trails/features/graphs';
import { OcrSettingsService, UploadsService } from '@trails/features/intake';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class EvidenceController {
  constructor(
    private readonly documents: DocumentsService,
    private readonly uploads: UploadsService,
    private readonly browse: BrowseService,
    private readonly originals: OriginalsService,
    private readonly ocr: OcrSettingsService,
  ) {}

  @Route('getOcrSettings')
  async getOcrSettings(@Checked() { scope }: Call<'getOcrSettings'>): Reply<'getOcrSettings'> {
    return this.ocr.read(scope);
  }

  @Route('setOcrSettings')
  async setOcrSettings(@Checked() { scope, body }: Call<'setOcrSettings'>): Reply<'setOcrSettings'> {
    return this.ocr.choose(scope, body.languages);
  }

  @Route('uploadDocuments')
  async uploadDocuments(@Checked() { scope, files }: Call<'uploadDocuments'>): Reply<'uploadDocuments'> {
    return this.uploads.upload(scope, files);
  }

  @Route('listDocuments')
  async listDocuments(@Checked() { scope, query }: Call<'listDocuments'>): Reply<'listDocuments'> {
    return this.documents.list(scope, query);
  }

  @Route('listFolders')
  async listFolders(@Checked() { scope, query }: Call<'listFolders'>): Reply<'listFolders'> {
    return this.documents.listFolders(scope, query);
  }

  @Route('getDocument')
  async getDocument(@Checked() { scope }: Call<'getDocument'>): Reply<'getDocument'> {
    return this.documents.read(scope);
  }

  @Route('getOriginal')
  async getOriginal(@Checked() { scope, response }: Call<'getOriginal'>): Reply<'getOriginal'> {
    const { name, bytes } = await this.originals.read(scope);
    // Evidence may be a page with scripts, so it is saved and never shown from this origin.
    response.attachment(name).type('application/octet-stream');
    return new StreamableFile(bytes);
  }

  @Route('getPageImage')
  async getPageImage(@Checked() { scope }: Call<'getPageImage'>): Reply<'getPageImage'> {
    return new StreamableFile(await this.originals.drawPage(scope), { type: 'image/png' });
  }

  @Route('getFragmentSource')
  async getFragmentSource(@Checked() { scope }: Call<'getFragmentSource'>): Reply<'getFragmentSource'> {
    return this.originals.locate(scope);
  }

  @Route('listSources')
  async listSources(@Checked() { scope, query }: Call<'listSources'>): Reply<'listSources'> {
    return this.browse.listSources(scope, query);
  }

  @Route('listFragments')
  async listFragments(@Checked() { scope, query }: Call<'listFragments'>): Reply<'listFragments'> {
    return this.documents.listFragments(scope, query);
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
