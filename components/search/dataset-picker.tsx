import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import { chooseNewestPair, choosePlaces, isOnDemo } from "@/lib/first-choice";
import { formatCompact } from "@/lib/format";
import { WITHOUT_BILLBOARD_CONDITIONS } from "@/lib/search-url";
import { leaveOutBillboards } from "../filters/lost-columns";
import { Chip } from "../ui/chip";
import type { Search } from "./use-search";

/** Chooses the billboards and the places. Crossing between the demo and imported data changes both. */
export function DatasetPicker({ search }: { search: Search }): ReactNode {
  const { url, change, datasets = [] } = search;
  const [first = "", ...others] = url.billboards;
  const ofKind = (kind: Dataset["kind"]): Dataset[] => datasets.filter((dataset) => dataset.kind === kind);
  const isDemo = isOnDemo(datasets, url);
  const addable = ofKind("billboards").filter(
    ({ name, synthetic }) => synthetic === isDemo && !url.billboards.includes(name),
  );

  return (
    <div className="grid grid-cols-[5.25rem_minmax(0,1fr)] items-center gap-x-2 gap-y-1.5">
      <span className="font-medium">Billboards</span>
      <DatasetSelect
        label="Billboards"
        datasets={ofKind("billboards")}
        name={first}
        onChoose={(dataset) =>
          change({
            ...(dataset.synthetic !== isDemo && chooseNewestPair(datasets, dataset.synthetic)),
            billboards: [dataset.name],
            ...(first && WITHOUT_BILLBOARD_CONDITIONS),
          })
        }
      />
      {others.length > 0 && (
        <div className="col-start-2 flex flex-wrap gap-1">
          {others.map((name) => (
            <Chip key={name} label={name} onRemove={() => change(leaveOutBillboards(search, name))} />
          ))}
        </div>
      )}
      {first && addable.length > 0 && (
        <DatasetSelect
          label="Add more billboards"
          prompt="+ Add a dataset"
          className="col-start-2 border-dashed text-muted"
          datasets={addable}
          name=""
          onChoose={({ name }) => change({ billboards: [...url.billboards, name] })}
        />
      )}
      <span className="font-medium">Places</span>
      <DatasetSelect
        label="Places"
        datasets={ofKind("places")}
        name={url.places ?? ""}
        onChoose={(dataset) => change(choosePlaces(datasets, url, dataset))}
      />
    </div>
  );
}

interface DatasetSelectProps {
  label: string;
  prompt?: string;
  className?: string;
  datasets: Dataset[];
  name: string;
  onChoose(dataset: Dataset): void;
}

export function DatasetSelect({
  label,
  prompt = "Choose…",
  className = "",
  datasets,
  name,
  onChoose,
}: DatasetSelectProps): ReactNode {
  const index = datasets.findIndex((dataset) => dataset.name === name);
  return (
    <select
      aria-label={label}
      className={`field h-7 ${className}`}
      value={index < 0 ? "" : name}
      onChange={({ target }) => {
        const chosen = datasets.find((dataset) => dataset.name === target.value);
        if (chosen) onChoose(chosen);
      }}
    >
      {index < 0 && <option value="">{prompt}</option>}
      {datasets.map((dataset) => (
        <option key={dataset.name} value={dataset.name}>
          {dataset.name} · {formatCompact(dataset.rows)}
          {dataset.synthetic && " synthetic"}
        </option>
      ))}
    </select>
  );
}
