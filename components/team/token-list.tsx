import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatStamp } from "@/lib/format";
import type { ApiToken, NewToken } from "@/lib/team";
import { callOperation } from "../data/call-operation";
import { useOperation } from "../data/use-operation";
import { ChangeForm } from "../ui/change-form";
import { ConfirmButton } from "../ui/confirm-button";
import { CopyButton } from "../ui/copy-button";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { Segmented } from "../ui/segmented";
import { ROW, TeamPanel } from "./team-panel";

const ACCESS = [
  {
    value: "read-only",
    label: "Read-only",
    meaning: "It can search, plan and export, rates included, and change nothing.",
  },
  { value: "full", label: "Full", meaning: "It can do all that a planner can, deleting too." },
] as const;

export function TokenList(): ReactNode {
  const { data, error } = useOperation("tokens", {}, { isLive: true });
  const [isMaking, setIsMaking] = useState(false);
  const make = (
    <button type="button" className="button" onClick={() => setIsMaking(true)}>
      <KeyRound /> Make a token
    </button>
  );
  return (
    <TeamPanel title="API tokens" tools={make} error={error}>
      {data?.tokens.length === 0 && (
        <p className={`${ROW} text-muted`}>
          None. Give each script or assistant its own, so that you can revoke just that one.
        </p>
      )}
      <ul>
        {data?.tokens.map((token) => (
          <TokenRow key={token.id} token={token} />
        ))}
      </ul>
      {isMaking && <MakeToken onClose={() => setIsMaking(false)} />}
    </TeamPanel>
  );
}

function TokenRow({ token: { id, name, access, at, by } }: { token: ApiToken }): ReactNode {
  return (
    <li className={ROW}>
      <div className="min-w-56 flex-1 break-words">
        <h3 className="text-sm font-semibold">{name}</h3>
        <p className="text-muted">
          {ACCESS.find(({ value }) => value === access)?.label} · made {formatStamp(at, by)}
        </p>
      </div>
      <ConfirmButton
        className="button text-bad"
        question="Revoke this token?"
        effect={`“${name}” stops working at once and for good.`}
        submit="Revoke"
        send={(options) => callOperation("revokeToken", { id }, options)}
      >
        Revoke
      </ConfirmButton>
    </li>
  );
}

function MakeToken({ onClose }: { onClose(): void }): ReactNode {
  const [access, setAccess] = useState<NewToken["access"]>("read-only");
  const [token, setToken] = useState<string>();
  return (
    <Modal title="An API token" onClose={onClose} className="w-120">
      {token ? (
        <div className="space-y-3">
          <input
            readOnly
            aria-label="Token"
            className="field w-full font-mono text-xs"
            value={token}
            onFocus={({ target }) => target.select()}
          />
          <p className="text-muted">
            Copy it now, as it cannot be shown again. Send it as <code>Authorization: Bearer …</code>.
          </p>
          <div className="flex justify-end gap-2">
            <CopyButton text={token} />
            <button type="button" className="button button-primary" onClick={onClose}>
              Done
            </button>
          </div>
        </div>
      ) : (
        <ChangeForm
          submit="Make the token"
          send={(options, field) => callOperation("createToken", { name: field("name"), access }, options)}
          onDone={(made) => setToken(made.token)}
          onCancel={onClose}
        >
          <Labelled label="Name">
            <input name="name" className="field" required maxLength={60} placeholder="What will use it" />
          </Labelled>
          <Segmented label="Access" options={ACCESS} value={access} onChange={setAccess} />
          <p className="text-muted">{ACCESS.find(({ value }) => value === access)?.meaning}</p>
        </ChangeForm>
      )}
    </Modal>
  );
}
