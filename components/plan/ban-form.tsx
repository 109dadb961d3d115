import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { listIds } from "@/lib/billboard-choice";
import { counted } from "@/lib/format";
import { idsSchema, type MatchedIds } from "@/lib/plan-request";
import { MAX_ADDRESS_LENGTH } from "@/lib/plan-url";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { validate } from "@/lib/validate";
import { callOperation } from "../data/call-operation";
import { FailureNotice } from "../ui/failure-notice";
import { Notice } from "../ui/notice";
import type { Planner } from "./use-planner";

/** Bans the billboards of a pasted list. What names none stays in the box, to be corrected. */
export function BanForm({ planner, question }: { planner: Planner; question: Question | undefined }): ReactNode {
  const [text, setText] = useState("");
  const [verb, done] = planner.url.from ? ["Reject", "Rejected"] : ["Ban", "Banned"];
  const paste = useMutation({
    async mutationFn(asked: Question): Promise<MatchedIds> {
      const matched = await callOperation("matchIds", { question: asked, text });
      const added = matched.ids.filter((id) => !planner.url.ban.includes(id));
      validate(idsSchema, [...planner.url.ban, ...added]);
      if (
        location.href.length + String(new URLSearchParams(added.map((id) => ["ban", id]))).length >
        MAX_ADDRESS_LENGTH
      )
        throw new Refusal("These ids pass the 1.5 MB that the page's address holds. Use a filter, or the API.");
      return matched;
    },
    onSuccess({ ids, unknown }) {
      if (ids.length > 0) planner.ban(ids);
      setText(unknown.join("\n"));
    },
  });
  const { ids = [], unknown = [] } = paste.data ?? {};
  return (
    <form
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (question) paste.mutate(question);
      }}
    >
      <div className="flex items-end gap-2">
        <textarea
          aria-label={`Ids to ${verb.toLowerCase()}`}
          placeholder={`Paste ids to ${verb.toLowerCase()}`}
          className="field h-14 grow py-1"
          value={text}
          readOnly={paste.isPending}
          onChange={({ target }) => {
            setText(target.value);
            paste.reset();
          }}
        />
        <button type="submit" className="button" disabled={!question || !text.trim() || paste.isPending}>
          {verb}
        </button>
      </div>
      <FailureNotice error={paste.error} className="text-xs" />
      {unknown.length > 0 && (
        <Notice className="text-xs">
          {ids.length > 0 && `${done} ${counted(ids.length, "id")}. `}
          Not {done.toLowerCase()}, as no billboard has the id: {listIds(unknown)}.
        </Notice>
      )}
    </form>
  );
}
