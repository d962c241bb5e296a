export {
  caseIdsOfMember,
  caseMembersAmong,
  hasOtherAnalyst,
  pageOfCaseMembers,
  removeFromCases,
  setCaseMember,
} from './case-member.store';
export {
  type CaseWithMember,
  deleteCase,
  findCase,
  getCase,
  insertCase,
  listCases,
  listCasesFor,
  nextEventSequence,
  nextGraphVersion,
  updateCase,
} from './case.store';
export {
  admitMember,
  changeMember,
  countAdmins,
  countMembers,
  getMember,
  holdMembers,
  holdWorkspacesOf,
  listBelongings,
  listMembersEver,
  lockMember,
  type Member,
  pageOfMembers,
  setRevokedReason,
} from './membership.store';
export { readStanding, type Standing } from './standing.store';
export {
  findPeople,
  findUserByEmail,
  getUser,
  hasUsers,
  insertUser,
  type PersonLookup,
  readPeople,
  renameUser,
  setPasswordHash,
  uuidsAmong,
} from './user.store';
export {
  deleteSuspendedWorkspace,
  findWorkspace,
  getWorkspace,
  insertWorkspace,
  listWorkspaceIds,
  lockWorkspace,
  updateWorkspace,
} from './workspace.store';
