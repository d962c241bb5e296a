export { ChronologyModule } from './chronology.module';
export { ChronologyService } from './chronology.service';
export { eraseEventNotes, insertEventNotes, listEventNotes, moveEventNotes } from './event-note.store';
export { EventNotesService } from './event-notes.service';
