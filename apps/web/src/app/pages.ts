import * as icons from '@tabler/icons-react';
import { lazy } from 'react';
import { admins, operators, overseers, type PageEntry } from './page-entry';

/** Open to anyone. */
export const publicPages: PageEntry[] = [
  { path: 'setup', load: () => import('../session/setup-page') },
  { path: 'sign-in', load: () => import('../session/sign-in-page') },
  { path: 'sign-up', load: () => import('../session/sign-up-page') },
  { path: 'invitation', load: () => import('../session/invitation-page') },
  { path: 'reset-password', load: () => import('../session/reset-password-page') },
];

/** Under `/`, for anyone signed in. Their links are in the account menu. */
export const accountPages: PageEntry[] = [
  { path: '', load: () => import('../session/home-page') },
  {
    path: 'account',
    label: 'Account',
    icon: icons.IconUserCircle,
    load: () => import('../session/account-page'),
  },
  {
    path: 'operator',
    label: 'All workspaces',
    icon: icons.IconServer,
    show: operators,
    load: () => import('../admin/operator-page'),
  },
];

/** Under `/w/:workspaceId`. */
export const workspacePages: PageEntry[] = [
  { path: '', label: 'Cases', icon: icons.IconBriefcase, load: () => import('../cases/cases-page') },
  { path: 'people', label: 'People', icon: icons.IconUsers, load: () => import('../admin/people-page') },
  { path: 'tokens', label: 'API tokens', icon: icons.IconKey, load: () => import('../admin/tokens-page') },
  {
    path: 'models',
    label: 'Models',
    icon: icons.IconBrain,
    show: admins,
    load: () => import('../models/models-page'),
  },
  {
    path: 'research',
    label: 'Web research',
    icon: icons.IconWorldSearch,
    show: admins,
    load: () => import('../research/consent-page'),
  },
  {
    path: 'inbox',
    group: 'Oversight',
    label: 'Inbox',
    icon: icons.IconInbox,
    Badge: lazy(() => import('../warden/unread-count')),
    show: overseers,
    load: () => import('../warden/inbox-page'),
  },
  {
    path: 'warden',
    group: 'Oversight',
    label: 'Warden',
    icon: icons.IconShieldCheck,
    show: overseers,
    load: () => import('../warden/warden-page'),
  },
  { path: 'warden/records/:recordId', load: () => import('../warden/record-page') },
  { path: 'contributors/:userId', load: () => import('../warden/contributor-page') },
  {
    path: 'audit',
    group: 'Oversight',
    label: 'Audit log',
    icon: icons.IconListDetails,
    show: overseers,
    load: () => import('../audit/audit-page'),
  },
  {
    path: 'settings',
    group: 'Settings',
    label: 'Workspace',
    icon: icons.IconSettings,
    show: admins,
    load: () => import('../admin/workspace-page'),
  },
];

/** Under `/w/:workspaceId/cases/:caseId`, for the case's members. */
export const casePages: PageEntry[] = [
  { path: '', label: 'Ask', icon: icons.IconMessageQuestion, load: () => import('../ask/ask-page') },
  { path: 'runs', label: 'Runs', icon: icons.IconRoute, load: () => import('../runs/runs-page') },
  { path: 'runs/:runId', load: () => import('../runs/run-page') },
  { path: 'runs/:runId/compare/:otherId', load: () => import('../what-if/compare-page') },
  { path: 'matrix', label: 'Hypotheses', icon: icons.IconTable, load: () => import('../matrix/matrix-page') },
  {
    path: 'casebook',
    label: 'Casebook',
    icon: icons.IconNotebook,
    load: () => import('../casebook/casebook-page'),
  },
  { path: 'casebook/report', load: () => import('../report/report-page') },
  { path: 'casebook/comments', load: () => import('../teamwork/comments-page') },
  {
    path: 'commons',
    label: 'Commons',
    icon: icons.IconBookmarks,
    load: () => import('../commons/commons-page'),
  },
  {
    path: 'documents',
    group: 'Evidence',
    label: 'Documents',
    icon: icons.IconFiles,
    load: () => import('../evidence/documents-page'),
  },
  { path: 'documents/:documentId', load: () => import('../reader/document-page') },
  {
    path: 'map',
    group: 'Evidence',
    label: 'Map',
    icon: icons.IconTopologyStar3,
    load: () => import('../chart/chart-page'),
  },
  { path: 'map/fragments', load: () => import('../map/map-page') },
  {
    path: 'search',
    group: 'Evidence',
    label: 'Search',
    icon: icons.IconSearch,
    load: () => import('../search/search-page'),
  },
  { path: 'search/tables', load: () => import('../tables/tables-page') },
  { path: 'search/tables/:gridId', load: () => import('../tables/grid-page') },
  { path: 'search/cross-match', load: () => import('../tables/cross-match-page') },
  {
    path: 'names',
    group: 'Evidence',
    label: 'Names',
    icon: icons.IconAddressBook,
    load: () => import('../entities/names-page'),
  },
  { path: 'names/mentions', load: () => import('../entities/spelling-page') },
  { path: 'names/:entityId', load: () => import('../entities/entity-page') },
  {
    path: 'timeline',
    group: 'Evidence',
    label: 'Timeline',
    icon: icons.IconTimelineEvent,
    load: () => import('../chronology/chronology-page'),
  },
  { path: 'timeline/threads', load: () => import('../conversations/threads-page') },
  { path: 'timeline/threads/:fragmentId', load: () => import('../conversations/thread-page') },
  { path: 'timeline/exchanges', load: () => import('../conversations/exchanges-page') },
  {
    path: 'sources',
    group: 'Evidence',
    label: 'Sources',
    icon: icons.IconNews,
    load: () => import('../corrections/sources-page'),
  },
  {
    path: 'corrections',
    group: 'Evidence',
    label: 'Corrections',
    icon: icons.IconPencil,
    load: () => import('../corrections/corrections-page'),
  },
  {
    path: 'research',
    group: 'Evidence',
    label: 'From the web',
    icon: icons.IconWorldSearch,
    load: () => import('../research/research-page'),
  },
  {
    path: 'unread',
    group: 'Evidence',
    label: 'Unread',
    icon: icons.IconEyeQuestion,
    load: () => import('../explore/unread-page'),
  },
  {
    path: 'activity',
    group: 'Case',
    label: 'Activity',
    icon: icons.IconActivity,
    load: () => import('../teamwork/activity-page'),
  },
  {
    path: 'drill',
    group: 'Case',
    label: 'Drill',
    icon: icons.IconShieldBolt,
    load: () => import('../warden/drill-page'),
  },
  {
    path: 'members',
    group: 'Case',
    label: 'Members',
    icon: icons.IconUsers,
    load: () => import('../cases/members-page'),
  },
  {
    path: 'settings',
    group: 'Case',
    label: 'Manage',
    icon: icons.IconAdjustments,
    load: () => import('../cases/manage-page'),
  },
];
