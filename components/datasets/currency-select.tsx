import type { ComponentProps, ReactNode } from "react";

const COMMON = ["USD", "EUR", "GBP", "CAD", "AUD"];

export function CurrencySelect(props: ComponentProps<"select">): ReactNode {
  const names = new Intl.DisplayNames("en", { type: "currency" });
  const codes = new Set([
    ...COMMON,
    ...Intl.supportedValuesOf("currency"),
    String(props.value ?? props.defaultValue) || "USD",
  ]);
  return (
    <select className="field" {...props}>
      <option value="">Not stated</option>
      {[...codes].map((code) => (
        <option key={code} value={code}>
          {code} · {names.of(code)}
        </option>
      ))}
    </select>
  );
}
