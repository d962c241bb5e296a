import { Global, Module } from '@nestjs/common';
import { BlobStore } from './blob-store';
import { FileMover } from './file-mover';

const providers = [BlobStore, FileMover];

@Global()
@Module({ providers, exports: providers })
export class FilesModule {}
