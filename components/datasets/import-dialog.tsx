import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Modal } from "../ui/modal";
import { ImportForm } from "./import-form";
import { describeTask, ImportState } from "./import-state";
import { isReady, type Task } from "./import-task";
import { useImporter } from "./importer-context";
import { JobPane } from "./job-pane";
import { UploadPane } from "./upload-pane";

const FULL_HEIGHT = "h-[min(50rem,100dvh-1rem)]";

const needsUser = ({ job, isSending }: Task): boolean =>
  job ? job.state === "review" || job.state === "failed" : !isSending;

export function ImportDialog(): ReactNode {
  const { tasks, remove } = useImporter().imports;
  const [chosenKey, setChosenKey] = useState<number>();
  const task = tasks.find(({ key }) => key === chosenKey) ?? tasks[0];
  if (!task) return null;
  const { job, source, preview } = task;
  const next = tasks.find((other) => other !== task && needsUser(other));
  const isForm = !!preview && !!task.upload && (!job || job.state === "failed");
  const isMany = tasks.length > 1;
  const title = source && !(source instanceof File) ? `Columns of ${task.title}` : `Import ${task.title}`;
  const size = isMany ? `w-7xl ${FULL_HEIGHT}` : isForm ? `w-6xl ${FULL_HEIGHT}` : "w-xl";

  return (
    <Modal
      title={isMany ? `Import ${tasks.length} files` : title}
      className={`max-h-[calc(100dvh-1rem)] flex-col open:flex ${size}`}
      onClose={() => remove(tasks)}
    >
      <div className="flex min-h-0 grow gap-x-4 gap-y-3 max-lg:flex-col">
        {isMany && <FileList chosen={task} onChoose={({ key }) => setChosenKey(key)} />}
        {isForm ? (
          <ImportForm key={task.key} task={task} />
        ) : job ? (
          <JobPane
            key={`${job.id} ${job.state}`}
            task={task}
            job={job}
            onNext={next && (() => setChosenKey(next.key))}
          />
        ) : (
          <UploadPane task={task} />
        )}
      </div>
    </Modal>
  );
}

function FileList({ chosen, onChoose }: { chosen: Task; onChoose(task: Task): void }): ReactNode {
  const { imports, chooseFiles } = useImporter();
  const { tasks, start } = imports;
  const unstarted = tasks.filter(({ job }) => !job);
  const ready = tasks.filter((task) => isReady(task, tasks));

  function importReady(): void {
    for (const task of ready) start(task);
    onChoose(unstarted.find((task) => !ready.includes(task)) ?? chosen);
  }

  return (
    <div className="flex shrink-0 flex-col gap-2 border-line max-lg:border-b max-lg:pb-3 lg:w-60 lg:border-r lg:pr-3">
      <ul aria-label="Files" className="-m-1 flex min-h-0 gap-1 overflow-auto p-1 lg:grow lg:flex-col">
        {tasks.map((task) => (
          <li key={task.key} className="shrink-0 max-lg:max-w-52 max-sm:max-w-38">
            <button
              type="button"
              aria-current={task === chosen}
              className="flex w-full rounded-lg px-2 py-1.5 hover:bg-sunken aria-[current=true]:bg-accent-wash"
              onClick={() => onChoose(task)}
            >
              <ImportState title={task.title} state={describeTask(task, tasks)} />
            </button>
          </li>
        ))}
      </ul>
      <div className="flex gap-2">
        <button type="button" className="button" onClick={() => chooseFiles()}>
          <Plus /> Add
        </button>
        {unstarted.length > 0 && (
          <button
            type="button"
            className="button button-primary grow"
            disabled={ready.length === 0}
            onClick={importReady}
          >
            {ready.length > 0 && ready.length < unstarted.length ? `Import the ${ready.length} ready` : "Import all"}
          </button>
        )}
      </div>
    </div>
  );
}
