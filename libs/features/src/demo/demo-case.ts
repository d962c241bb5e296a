import { caseFileSchema, type CaseFile } from '@trails/contracts';
import demoCaseJson from './demo-case.json';

/** A fictional insurance claim. It goes through the same schema as any case file that a user imports. */
export const demoCase: CaseFile = caseFileSchema.parse(demoCaseJson);
