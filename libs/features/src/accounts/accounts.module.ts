import { Module } from '@nestjs/common';
import { AccountsService } from './accounts.service';
import { SessionsService } from './sessions.service';
import { SetupService } from './setup.service';

const providers = [AccountsService, SessionsService, SetupService];

@Module({ providers, exports: providers })
export class AccountsModule {}
