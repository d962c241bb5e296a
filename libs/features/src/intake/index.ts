export { IntakeModule } from './intake.module';
export type { UploadedFile } from './intake';
export { OcrSettingsService } from './ocr-settings.service';
export { RereadService } from './rereading/reread.service';
export { ScanReader } from './scan-reader';
export { UploadReader } from './upload-reader';
export { UploadsService } from './uploads.service';
