import { Module } from '@nestjs/common';
import { EvidenceModule } from '../evidence/evidence.module';
import { ActivityService } from './activity.service';
import { CommentsService } from './comments.service';
import { PresenceService } from './presence.service';

const providers = [ActivityService, CommentsService, PresenceService];

@Module({ imports: [EvidenceModule], providers, exports: providers })
export class TeamworkModule {}
