import { type ReactNode, useState } from "react";
import { formatRate } from "@/lib/describe-offer";
import { formatCount } from "@/lib/format";
import { getCycle } from "@/lib/terms";
import { Chip } from "../ui/chip";
import { Disclosure } from "../ui/disclosure";
import { Section } from "../ui/section";
import { BanForm } from "./ban-form";
import type { BriefProps, Planner } from "./use-planner";

const CHIPS_SHOWN = 12;

interface IdChipsProps {
  planner: Planner;
  list: "pin" | "ban" | "approve";
  word: string;
}

/** A chip for each id, or one for all of a long list. */
export function IdChips({ planner: { url, choose }, list, word }: IdChipsProps): ReactNode {
  const ids = url[list];
  if (ids.length > CHIPS_SHOWN)
    return (
      <Chip
        label={`${formatCount(ids.length)} ${word.toLowerCase()} ids`}
        onRemove={() => choose({ [list]: null }, `Removed ${formatCount(ids.length)} ${word.toLowerCase()} ids`)}
      />
    );
  return ids.map((id) => (
    <Chip
      key={id}
      label={`${word} ${id}`}
      onRemove={() => choose({ [list]: ids.filter((other) => other !== id) }, `No longer ${word.toLowerCase()}: ${id}`)}
    />
  ));
}

/** What has been said of single billboards. A revision shows its bans itself, as rejections. */
export function ChoiceControls({ search, planner }: BriefProps): ReactNode {
  const { url, currency } = planner;
  const [isOpen, setOpen] = useState(false);
  if (url.from && url.pin.length + url.price.length === 0) return null;
  return (
    <Section
      title={url.from ? "Pins and prices" : "Pins, bans and prices"}
      aside={
        !url.from && (
          <Disclosure isOpen={isOpen} onChange={setOpen}>
            Ban a list
          </Disclosure>
        )
      }
    >
      {isOpen && !url.from && <BanForm planner={planner} question={search.answer?.question} />}
      <div className="flex flex-wrap gap-1 text-xs empty:-mt-2">
        <IdChips planner={planner} list="pin" word="Pinned" />
        {url.price.length > CHIPS_SHOWN && (
          <Chip
            label={`${formatCount(url.price.length)} prices`}
            onRemove={() => planner.choose({ price: null }, "Removed every price")}
          />
        )}
        {(url.price.length > CHIPS_SHOWN ? [] : url.price).map(({ id, price }) => {
          const cycle = getCycle(search.searched.find(({ name }) => id.startsWith(`${name}/`)) ?? {});
          return (
            <Chip
              key={id}
              label={`${id} at ${formatRate(price, cycle, currency)}`}
              onRemove={() => planner.setPrice(id, null)}
            />
          );
        })}
        {!url.from && <IdChips planner={planner} list="ban" word="Banned" />}
      </div>
    </Section>
  );
}
