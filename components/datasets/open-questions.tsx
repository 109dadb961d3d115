import { CircleHelp, History } from "lucide-react";
import type { ReactNode } from "react";
import type { Choices } from "@/lib/change-options";
import type { Ambiguity } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { isRefusedAs } from "../data/failures";
import { FailureNotice } from "../ui/failure-notice";
import { Notice } from "../ui/notice";
import { lacksCurrency, listCurrencies, looksGarbled, type Task } from "./import-task";
import { useImporter } from "./importer-context";

/** Whatever stands between a file and its import, each with its remedies. */
export function OpenQuestions({ task }: { task: Task }): ReactNode {
  const { tasks, datasets, choose, update, resend } = useImporter().imports;
  const { preview, job, options, usesMemory } = task;
  const error = task.sendError ?? task.error;
  const obstacle = job?.failure ?? preview?.obstacle;
  const isGarbled = looksGarbled(task);
  const onChoose = (change: Choices): void => choose(task, change);

  const inDialog = listCurrencies(tasks);
  const stored = datasets.filter(({ synthetic, currency }) => currency && !synthetic).map(({ currency }) => currency);
  const currencies = inDialog.length > 0 ? inDialog : [...new Set(stored)].slice(0, 3);
  const currencyQuestion = {
    question: "This file does not name its currency. Grids are searched together only if they share one.",
    choices: [
      ...currencies.map((currency) => ({ label: `Take ${currency} from the other grids`, options: { currency } })),
      { label: "Leave it unstated", options: { currency: "" } },
    ],
  };

  return (
    <>
      {(usesMemory || (preview?.remembered && !options.fresh)) && (
        <p className="flex flex-wrap items-center gap-x-2 rounded-lg bg-sunken px-2.5 py-1.5">
          <History className="text-muted" /> <span className="grow">Using your choices from last time.</span>
          <button
            type="button"
            className="link min-h-6"
            onClick={() =>
              update(task, {
                options: { kind: options.kind, sheet: options.sheet, fresh: true },
                owner: undefined,
                usesMemory: false,
              })
            }
          >
            Start afresh
          </button>
        </p>
      )}
      <FailureNotice error={error}>
        {isRefusedAs(error, "not-found") && (
          <button type="button" className="button text-ink" onClick={() => resend(task)}>
            Send it again
          </button>
        )}
      </FailureNotice>
      {(isGarbled || (options.encoding && obstacle && !obstacle.ambiguity)) && (
        <Notice>
          <p>
            {isGarbled ? "Some letters look garbled" : "The letters may be garbled"} when the file is read as{" "}
            {(options.encoding ?? preview?.reading?.encoding)?.toUpperCase()}. Choose another Encoding.
          </p>
          {options.encoding && (
            <button
              type="button"
              className="button text-ink"
              onClick={() => update(task, { options: { kind: options.kind, sheet: options.sheet }, usesMemory: false })}
            >
              Recognise the encoding
            </button>
          )}
        </Notice>
      )}
      {obstacle?.ambiguity && <Question {...obstacle.ambiguity} onChoose={onChoose} />}
      {obstacle && !obstacle.ambiguity && <FailureNotice error={new Refusal(obstacle.message, obstacle.code)} />}
      {!obstacle && lacksCurrency(task) && currencies.length > 0 && (
        <Question {...currencyQuestion} onChoose={onChoose} />
      )}
    </>
  );
}

function Question({ question, choices, onChoose }: Ambiguity & { onChoose(change: Choices): void }): ReactNode {
  return (
    <div role="alert" className="flex gap-2 rounded-lg bg-accent-wash p-2.5">
      <CircleHelp className="mt-0.5 text-accent" />
      <div className="min-w-0 space-y-2 break-words">
        <p>{question}</p>
        <div className="flex flex-wrap gap-2">
          {choices.map(({ label, options }) => (
            <button
              key={label}
              type="button"
              className="button h-auto min-h-8 shrink py-1 text-left whitespace-normal"
              onClick={() => onChoose(options)}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}
