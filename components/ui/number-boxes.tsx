import type { ReactNode } from "react";
import { formatCount, formatMoney } from "@/lib/format";
import { parseTypedAmount } from "@/lib/typed-amount";
import { TypedValue } from "./typed-value";

interface BoxProps {
  label: string;
  placeholder?: string;
  className?: string;
  tabIndex?: number;
  /** Null when the box is empty. */
  value: number | null;
  onChange(value: number | null): void;
}

export function AmountBox({
  value,
  currency,
  allowsZero = false,
  onChange,
  ...box
}: BoxProps & { currency: string; allowsZero?: boolean }): ReactNode {
  return (
    <TypedValue
      {...box}
      text={value === null ? "" : formatMoney(value, currency)}
      // The currency comes with the first answer, perhaps while an amount is being typed.
      identity={String(value)}
      hint={
        allowsZero
          ? "Type an amount, such as 2,500, or 0 for a bonus."
          : "Type an amount above 0, such as 25,000 or 25k."
      }
      onCommit={(text) => {
        const typed = text.trim() ? parseTypedAmount(text) : null;
        if (typed === undefined || (typed !== null && (allowsZero ? typed < 0 : typed <= 0))) return false;
        onChange(typed);
        return true;
      }}
    />
  );
}

export function CountBox({
  value,
  least = 1,
  most,
  onChange,
  ...box
}: BoxProps & { least?: number; most: number }): ReactNode {
  return (
    <TypedValue
      {...box}
      text={String(value ?? "")}
      hint={`Type a whole number from ${least} to ${formatCount(most)}.`}
      onCommit={(text) => {
        const typed = text.trim() ? Number(text) : null;
        const isAllowed = typed === null || (/^\s*\d+\s*$/.test(text) && typed >= least && typed <= most);
        if (isAllowed) onChange(typed);
        return isAllowed;
      }}
    />
  );
}
