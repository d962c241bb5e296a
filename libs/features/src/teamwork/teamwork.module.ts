import { Global, Module } from '@nestjs/common';
import { ActivityService } from './activity.service';
import { CommentsService } from './comments.service';
import { PresenceService } from './presence.service';

const providers = [ActivityService, CommentsService, PresenceService];

@Global()
@Module({ providers, exports: providers })
export class TeamworkModule {}
