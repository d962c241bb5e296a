export { CasebookModule } from './casebook.module';
export { CasebookService } from './casebook.service';
export { CollectingService } from './collecting.service';
export { eraseEntries, importEntries, listEntries, moveEntries } from './entry.store';
