import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/evidence.module';
import { FileMover } from './file-mover';

@Module({ imports: [EvidenceModule], providers: [FileMover], exports: [FileMover] })
export class FilesModule {}
