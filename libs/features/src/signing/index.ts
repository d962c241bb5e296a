export { KeyFileError, keyFilePath, readKeyFile, signWith } from './key-file';
export { SigningKeys } from './signing-keys';
export { SigningModule } from './signing.module';
