import type { TEAM_CONTRACTS } from "@/lib/contracts/team";
import { activityCsv, pageActivity } from "../team/activity";
import { changeRole, endSessions, listPeople, removePerson } from "../team/people";
import { createToken, listTokens, revokeToken } from "../team/tokens";
import type { Handlers } from "./handler";

export const TEAM_HANDLERS: Handlers<keyof typeof TEAM_CONTRACTS> = {
  people: () => listPeople(),
  changeRole: (change) => changeRole(change).then(() => ({})),
  removePerson: ({ email }) => removePerson(email).then(() => ({})),
  endSessions: ({ email }, { requestId }) => endSessions(email, requestId).then(() => ({})),
  tokens: async () => ({ tokens: await listTokens() }),
  createToken: async (input) => ({ token: await createToken(input) }),
  revokeToken: ({ id }) => revokeToken(id).then(() => ({})),
  activity: (request) => pageActivity(request),
  activityCsv: async (filter, { signal }) => activityCsv(filter, signal),
};
