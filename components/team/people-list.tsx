import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2, UserPlus } from "lucide-react";
import { type ComponentProps, type ReactNode, use, useState } from "react";
import { counted, formatDate } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { type Person, ROLES, type Role } from "@/lib/team";
import { type CallOptions, callOperation } from "../data/call-operation";
import { refreshLists, useOperation } from "../data/use-operation";
import { ServerSettings } from "../providers";
import { ChangeForm, type ReadField } from "../ui/change-form";
import { ConfirmButton } from "../ui/confirm-button";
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
      {isAdding && <AddPerson people={data?.people ?? []} onClose={() => setIsAdding(false)} />}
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
  const { email, name, role, isFixed, isAllowed, isListed, signedInAt, sessions } = person;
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
      <ConfirmButton
        className="button w-8 px-0 text-bad"
        aria-label={`Remove ${email}`}
        title={isListed ? "The server's settings name them" : "Remove"}
        disabled={isListed || isMe}
        question="Remove this person?"
        effect={`${email} is signed out and loses their role.${isAllowed ? " While their work account lasts, they can still sign in as a presenter." : ""}`}
        submit="Remove"
        send={(options) => callOperation("removePerson", { email }, options)}
      >
        <Trash2 />
      </ConfirmButton>
      <FailureNotice error={change.error} className="w-full text-xs" />
    </li>
  );
}

function EndSessions({ email, disabled }: { email?: string; disabled?: boolean }): ReactNode {
  const effect = email
    ? `${email} is signed out everywhere. To keep them out, also turn off their work account.`
    : "Everyone who used the shared password is signed out. To keep someone out, change it on the server.";
  return (
    <ConfirmButton
      disabled={disabled}
      question="End these sessions?"
      effect={effect}
      submit="End them"
      send={(options) => callOperation("endSessions", { email }, options)}
    >
      End sessions
    </ConfirmButton>
  );
}

function AddPerson({ people, onClose }: { people: Person[]; onClose(): void }): ReactNode {
  async function add(options: CallOptions, field: ReadField): Promise<void> {
    const email = field("email").trim().toLowerCase();
    if (people.some((person) => person.email === email))
      throw new Refusal(`${email} is already in the list. Change their role there.`);
    await callOperation("changeRole", { email, role: field("role") as Role }, options);
  }
  return (
    <Modal title="Add a person" onClose={onClose}>
      <ChangeForm submit="Add" send={add} onDone={onClose} onCancel={onClose}>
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
