import { Global, Module } from '@nestjs/common';
import { AccountsService } from './accounts.service';
import { ApiTokensService } from './api-tokens.service';
import { IdentitiesService } from './identities.service';
import { InvitationsService } from './invitations.service';
import { MembersService } from './members.service';
import { PasswordsService } from './passwords.service';
import { SessionsService } from './sessions.service';
import { SetupService } from './setup.service';
import { Throttle } from './throttle';
import { WorkspacesService } from './workspaces.service';

const providers = [
  AccountsService,
  ApiTokensService,
  IdentitiesService,
  InvitationsService,
  MembersService,
  PasswordsService,
  SessionsService,
  SetupService,
  Throttle,
  WorkspacesService,
];

@Global()
@Module({ providers, exports: providers })
export class AccountsModule {}
