const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export const formatCount = (value: number): string => whole.format(value);
export const formatCompact = (value: number): string => compact.format(value);

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Never rounds a part up to 100% or down to 0%. */
export function formatShare(part: number, total: number): string {
  if (part === 0 || part === total) return part === 0 ? "0%" : "100%";
  const percent = (100 * part) / total;
  return percent < 1 ? "<1%" : percent > 99 ? ">99%" : `${Math.round(percent)}%`;
}

const MONEY_STYLES = {
  price: { minimumFractionDigits: 2, maximumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger" },
  rate: { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  compact: { notation: "compact", maximumSignificantDigits: 3 },
} satisfies Record<string, Intl.NumberFormatOptions>;

const moneyFormats = new Map<string, Intl.NumberFormat>();

/** An amount in a dataset's currency, bare when the dataset names none. */
export function formatMoney(amount: number, currency: string, style: keyof typeof MONEY_STYLES = "price"): string {
  const format =
    moneyFormats.get(currency + style) ??
    new Intl.NumberFormat("en-US", { ...(currency && { style: "currency", currency }), ...MONEY_STYLES[style] });
  moneyFormats.set(currency + style, format);
  return format.format(amount);
}

export const formatDate = (iso: string): string =>
  new Date(iso).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });

/** When, and by whom if that is known. */
export const formatStamp = (iso: string, by: string | undefined): string => formatDate(iso) + (by ? ` by ${by}` : "");
