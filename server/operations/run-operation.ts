import { CONTRACTS, type OperationName, type ValidInput } from "@/lib/contracts";
import { type Contract, MAX_IDEMPOTENCY_KEY } from "@/lib/contracts/contract";
import { Refusal } from "@/lib/refusal";
import { requirePermission } from "../auth/permissions";
import type { ExportFile } from "../export/export-file";
import { withAuthor } from "../records/author";
import { sha256 } from "../sha256";
import { logDownload } from "../team/activity";
import { CHOICE_HANDLERS } from "./choices";
import { DATASET_HANDLERS } from "./datasets";
import { EXPORT_HANDLERS } from "./exports";
import { GRID_HANDLERS } from "./grid";
import type { Caller, Handlers, Result } from "./handler";
import { HOST_HANDLERS } from "./host";
import { LAB_HANDLERS } from "./lab";
import { LINK_HANDLERS } from "./links";
import { MAP_HANDLERS } from "./map";
import { PHOTO_HANDLERS } from "./photos";
import { PLAN_HANDLERS } from "./plans";
import { POINT_HANDLERS } from "./points";
import { PRESENTER_RULES } from "./presenter-rules";
import { PROPOSAL_HANDLERS } from "./proposals";
import { SEARCH_HANDLERS } from "./search";
import { SOURCE_HANDLERS } from "./sources";
import { TEAM_HANDLERS } from "./team";
import { validateInput } from "./validate-input";
import { VERSUS_HANDLERS } from "./versus";
import { WHY_HANDLERS } from "./why";

const HANDLERS: Handlers<OperationName> = {
  ...SEARCH_HANDLERS,
  ...VERSUS_HANDLERS,
  ...CHOICE_HANDLERS,
  ...DATASET_HANDLERS,
  ...SOURCE_HANDLERS,
  ...POINT_HANDLERS,
  ...PLAN_HANDLERS,
  ...EXPORT_HANDLERS,
  ...PROPOSAL_HANDLERS,
  ...PHOTO_HANDLERS,
  ...LINK_HANDLERS,
  ...MAP_HANDLERS,
  ...GRID_HANDLERS,
  ...WHY_HANDLERS,
  ...LAB_HANDLERS,
  ...TEAM_HANDLERS,
  ...HOST_HANDLERS,
};

/** The only way in for the screen, HTTP, the commands and MCP. */
export async function runOperation<Name extends OperationName>(
  name: Name,
  given: unknown,
  caller: Caller,
): Promise<Result<Name>> {
  const contract: Contract = CONTRACTS[name];
  const { actor } = caller;
  const rule = actor.role === "presenter" ? PRESENTER_RULES[name] : undefined;
  if (!rule) requirePermission(actor, contract.permission);
  const input = validateInput(contract, given) as ValidInput<Name>;
  const call = { ...caller, requestId: makeRequestId(caller, name, input) };
  await rule?.check?.(input, call);
  return withAuthor(actor.name, async () => {
    const result = await HANDLERS[name](input, call);
    const file = typeof contract.output === "string" ? (result as ExportFile) : undefined;
    // A picture is only shown.
    if (file && !file.cacheSeconds) await logDownload(`Downloaded “${file.name}”`);
    return rule?.hide ? rule.hide(result, call) : result;
  });
}

/** A key that comes again with other input or from someone else is another request, so a corrected form is not taken for a repeat. */
function makeRequestId(
  { idempotencyKey: key, actor }: Caller,
  name: OperationName,
  input: unknown,
): string | undefined {
  if (!key) return undefined;
  if (key.length > MAX_IDEMPOTENCY_KEY)
    throw new Refusal(`An Idempotency-Key has at most ${MAX_IDEMPOTENCY_KEY} characters.`);
  return sha256(JSON.stringify([key, actor.name, name, input]));
}
