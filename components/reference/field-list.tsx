import type { ReactNode } from "react";
import type { FieldReference } from "@/lib/api-reference";

export function FieldList({ fields, isInput }: { fields: FieldReference[]; isInput: boolean }): ReactNode {
  return (
    <ul className="divide-y divide-line">
      {fields.map(({ name, type, isRequired, description, fields: inner }) => (
        <li key={name} className="py-1.5">
          <p className="flex flex-wrap items-baseline gap-x-2">
            <code className="font-semibold">{name}</code>
            <code className="text-xs text-muted">{type}</code>
            {isInput && isRequired && <span className="text-xs font-medium text-warn">required</span>}
          </p>
          {description && <p className="text-muted">{description}</p>}
          {inner.length > 0 && (
            <details>
              <summary className="link w-fit py-1 text-xs">Fields of {name}</summary>
              <div className="ml-1 border-l-2 border-line pl-3">
                <FieldList fields={inner} isInput={isInput} />
              </div>
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}
