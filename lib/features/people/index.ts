import "server-only";

export { answerInvitation, inviteeStage } from "./answer-invitation";
export { listGroups, listPeople, readPerson, type GroupView, type PersonView } from "./directory";
export { draftPerson } from "./draft-person";
export { firstSteps } from "./first-steps";
export { founderStage, signCharter, takeSeat } from "./founding";
export { listFreezes } from "./freezes";
export {
  draftFromInvitation,
  invite,
  listInvitations,
  withdrawInvitation,
  type InvitationView,
} from "./invitations";
export { personNames, profileOfPerson } from "./names";
export { noInvitation, type KeyRequest } from "./offered-key";
