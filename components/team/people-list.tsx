import { useMutation, useQueryClient } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { type ComponentProps, type ReactNode, use, useState } from "react";
import { counted, formatDate } from "@/lib/format";
import { type Person, ROLES, type Role } from "@/lib/team";
import { callOperation } from "../data/call-operation";
import { refreshLists, useOperation } from "../data/use-operation";
import { ServerSettings } from "../providers";
import { ChangeForm } from "../ui/change-form";
import { FailureNotice } from "../ui/failure-notice";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { ROW, TeamPanel } from "./team-panel";

const LABELS: Record<Role, string> = { presenter: "Presenter", planner: "Planner", admin: "Admin" };
const MEANINGS =
  "Presenters show coverage and make links, and see no rates. Planners also import, plan and export. Admins also have this page. Everyone starts as a presenter.";

export function PeopleList(): ReactNode {
  const { data, error } = useOperation("people", {}, { isLive: true, refetchInterval: 5000 });
  const [isAdding, setIsAdding] = useState(false);
  const add = data?.people && (
    <button type="button" className="button" onClick={() => setIsAdding(true)}>
      <UserPlus /> Add a person
    </button>
  );
  return (
    <TeamPanel title="People" tools={add} error={error}>
      {data && (
        <p className="px-4 pb-3 text-muted">
          {data.people
            ? MEANINGS
            : "People get names and roles of their own once company sign-in is set up. The manual's page on teams says how."}
        </p>
      )}
      <ul>
        {data?.people?.map((person) => (
          <PersonRow key={person.email} person={person} />
        ))}
        {data?.sharedRole && (
          <li className={ROW}>
            <div className="min-w-56 flex-1">
              <h3 className="text-sm font-semibold">The shared password or token</h3>
              <p className="text-muted">
                Whoever has it is {data.sharedRole === "admin" ? "an admin" : "a planner"}, and is not named in the log.
              </p>
            </div>
            <EndSessions />
          </li>
        )}
      </ul>
      {isAdding && <AddPerson onClose={() => setIsAdding(false)} />}
    </TeamPanel>
  );
}

function RoleSelect(props: ComponentProps<"select">): ReactNode {
  return (
    <select className="field disabled:opacity-60" {...props}>
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {LABELS[role]}
        </option>
      ))}
    </select>
  );
}

function PersonRow({ person }: { person: Person }): ReactNode {
  const { email, name, role, isFixed, isAllowed, signedInAt, sessions } = person;
  const isMe = use(ServerSettings).viewer.name === email;
  const queryClient = useQueryClient();
  const change = useMutation({
    mutationFn: (chosen: Role) => callOperation("changeRole", { email, role: chosen }),
    // Arrow keys send one change after another, and the last must win.
    scope: { id: email },
    onSettled: () => refreshLists(queryClient),
  });
  const facts = [
    name && email,
    signedInAt ? `last signed in ${formatDate(signedInAt)}` : "has not signed in yet",
    isAllowed && sessions > 0 && counted(sessions, "session"),
    isFixed && "an admin by the server's settings",
    !isAllowed && "no longer allowed by the server's settings",
  ];
  return (
    <li className={ROW}>
      <div className="min-w-56 flex-1 break-words">
        <h3 className="text-sm font-semibold">
          {name || email} {isMe && <span className="font-normal text-muted">(you)</span>}
        </h3>
        <p className="text-muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <RoleSelect
        aria-label={`Role of ${email}`}
        value={change.isPending ? change.variables : role}
        // One slip would take this page away from its user.
        disabled={isFixed || isMe || !isAllowed}
        onChange={({ target }) => change.mutate(target.value as Role)}
      />
      <EndSessions email={email} disabled={sessions === 0} />
      <FailureNotice error={change.error} className="w-full text-xs" />
    </li>
  );
}

function EndSessions({ email, disabled }: { email?: string; disabled?: boolean }): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  const close = (): void => setIsAsking(false);
  return (
    <>
      <button type="button" className="button" disabled={disabled} onClick={() => setIsAsking(true)}>
        End sessions
      </button>
      {isAsking && (
        <Modal title="End these sessions?" onClose={close}>
          <ChangeForm
            submit="End them"
            send={(options) => callOperation("endSessions", { email }, options)}
            onDone={close}
            onCancel={close}
          >
            <p className="break-words">
              {email
                ? `${email} is signed out everywhere. To keep them out, also turn off their work account.`
                : "Everyone who used the shared password is signed out. To keep someone out, change it on the server."}
            </p>
          </ChangeForm>
        </Modal>
      )}
    </>
  );
}

function AddPerson({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Modal title="Add a person" onClose={onClose}>
      <ChangeForm
        submit="Add"
        send={(options, field) =>
          callOperation("changeRole", { email: field("email"), role: field("role") as Role }, options)
        }
        onDone={onClose}
        onCancel={onClose}
      >
        <p className="text-muted">They have this role from their first sign-in. No email is sent.</p>
        <Labelled label="Work email">
          <input name="email" type="email" className="field" required maxLength={254} />
        </Labelled>
        <Labelled label="Role">
          <RoleSelect name="role" defaultValue="planner" />
        </Labelled>
      </ChangeForm>
    </Modal>
  );
}
