export { ActivityService } from './activity.service';
export { eraseComments, moveComments } from './comment.store';
export { CommentsService } from './comments.service';
export { PresenceService } from './presence.service';
export { TeamworkModule } from './teamwork.module';
