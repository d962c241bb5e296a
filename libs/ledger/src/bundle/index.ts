export * from './check-run';
export * from './files';
export { PackError, readPack, type Pack } from './pack';
export * from './submission-faults';
