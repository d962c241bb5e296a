export {
  copyBlobs,
  countChunks,
  deleteChunks,
  deleteOtherBlobs,
  firstBlobId,
  insertChunks,
  streamBlobs,
} from './blob-chunk.store';
export { BlobStore, chunksOf, removeBlobs } from './blob-store';
export { FileMover } from './file-mover';
export { FilesModule } from './files.module';
export { ObjectStore, ObjectStoreError, requireStore } from './object-store';
export { countOverdueTrash } from './stored-file.store';
