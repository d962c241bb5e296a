import { Module } from '@nestjs/common';
import { BlobStore } from './blob-store';
import { BrowseService } from './browse.service';
import { DocumentsService } from './documents.service';
import { GraphStore } from './graph-store';
import { UploadReader } from './upload-reader';

const providers = [BlobStore, BrowseService, DocumentsService, GraphStore, UploadReader];

@Module({ providers, exports: providers })
export class EvidenceModule {}
