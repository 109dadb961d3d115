import { formatCount } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import type { AddressCounts } from "@/lib/geocoding";
import { ADDRESS_ROLES } from "@/lib/import-options";
import { type Address, type Answer, writeAddress } from "../geocode/address";
import { toAddressKey } from "../geocode/tidy-address";
import { unescaped } from "./cell-text";
import { shortened } from "./characters";
import type { AddressColumns } from "./columns/find-address";
import { OverLimit } from "./limits";
import { type Located, type Row, toText } from "./table";
import { STREET_ADDRESS } from "./values/street-address";

const MAX_ADDRESSES = 100_000;
const MAX_PART_LENGTH = 180;
/** The states whose ZIP codes start with a zero, which a spreadsheet drops. */
const ZERO_STATES =
  /^(CT|MA|ME|NH|NJ|RI|VT|PR|Connecticut|Massachusetts|Maine|New Hampshire|New Jersey|Rhode Island|Vermont|Puerto Rico)$/i;

/** Starts the reason of each row that a person may place. */
export const UNPLACED_REASON = "The address ";

/** What is known of addresses, by their keys. */
export interface Lookups {
  placements?: Record<string, LatLon> | undefined;
  answers?: Map<string, Answer> | undefined;
}

const PLACEHOLDER = /^(tb[dac]|n\/?a|none|null|unknown|pending|coming soon|[-–?.]+)$/i;
const PHONE = /,? ?(?:(?:tel|phone)\.?:? )?(?:\+1 ?)?\(?\b\d{3}\)?[ .-] ?\d{3}[ .-]\d{4}$/i;
const ENDS_WITH_ZIP = /\b[A-Z]{2},? \d{5}(-\d{4})?(,? [A-Z]{2,3})?$/;

/** Without what is no part of an address, such as the shop's name before it and a phone number after it. */
export function readAddress({ cells }: Pick<Row, "cells">, columns: AddressColumns): Address {
  function read(indexes: number[] = []): string {
    const parts = indexes
      .flatMap((column) => unescaped(toText(cells[column]).slice(0, 1000)).split(/\s*[\r\n]+\s*/))
      .filter((part) => part && !PLACEHOLDER.test(part));
    // No comma follows a house's number.
    const text = parts.join(", ").replace(/^(\d\S*), /, "$1 ");
    return shortened(text.replace(/\s+/g, " "), MAX_PART_LENGTH);
  }
  const address = Object.fromEntries(ADDRESS_ROLES.map((role) => [role, read(columns[role])])) as Address;
  if (ZERO_STATES.test(address.region) && /^\d{3,4}$/.test(address.postcode))
    address.postcode = address.postcode.padStart(5, "0");
  const parts = address.address.replace(PHONE, "").split(", ");
  const street = parts.findIndex((part) => STREET_ADDRESS.test(part));
  const line = parts.slice(Math.max(street, 0)).join(", ");
  // A cell that holds the whole address needs no other.
  if (ENDS_WITH_ZIP.test(line)) return { ...address, address: line, city: "", region: "", postcode: "" };
  return { ...address, address: (address.city && parts[street]) || line };
}

/** The text by which an address is shown and placed. Rows with no street are told apart by their id or name. */
export function nameAddress(address: Address, label: string): string {
  return writeAddress({
    ...address,
    address: address.address || `No street${label && ` for "${shortened(label, 100)}"`}`,
  });
}

/** Gives positions to rows that have only an address. Before any is looked up, it gathers those that need to be. */
export class AddressReader {
  readonly wanted = new Map<string, Address>();
  readonly counts: AddressCounts = { exact: 0, inexact: 0, placed: 0, unplaced: 0 };
  /** The latest row that has an address and no position, and was not looked up. */
  lastUnasked: Row | undefined;
  /** Some row has needed its address. */
  isUsed = false;

  constructor(
    private readonly columns: AddressColumns,
    /** The column of the id or the name. */
    private readonly labelColumn: number,
    private readonly mayLookUp: boolean,
    private readonly lookups: Lookups,
  ) {}

  /** False for a title or a total that happens to stand in the column of addresses. */
  holdsAddress(row: Row): boolean {
    const address = readAddress(row, this.columns);
    return /^\d+\S* \S*\p{L}/u.test(address.address) || new Set(Object.values(address).filter(Boolean)).size > 1;
  }

  /** The position, or why the address gives none. Undefined if there is no address, or it may not be looked up. */
  read(row: Row): Located | string | undefined {
    const address = readAddress(row, this.columns);
    if (!address.address && !address.city && !address.postcode) return undefined;
    this.isUsed = true;
    const outcome = this.locate(row, address);
    const count = typeof outcome === "string" ? "unplaced" : outcome?.quality;
    if (count) this.counts[count]++;
    if (!outcome) this.lastUnasked = row;
    return outcome;
  }

  private locate({ lookedUp, cells }: Row, address: Address): Located | string | undefined {
    const asked = nameAddress(address, toText(cells[this.labelColumn]));
    const key = toAddressKey(asked);
    const placement = this.lookups.placements?.[key];
    if (placement) return { ...placement, quality: "placed", asked, found: "" };
    if (!this.mayLookUp) return lookedUp;
    if (!address.address) return explain(writeAddress(address), "names no street");
    const answer = this.lookups.answers?.get(key);
    // The one town in which a service knows a street need not be the one that was meant.
    const namesTown = address.city || address.postcode || /,|\d{4}$/.test(address.address);
    if (answer)
      return toOutcome(answer.match === "exact" && !namesTown ? { ...answer, match: "inexact" } : answer, asked);
    if (this.wanted.set(key, address).size > MAX_ADDRESSES)
      throw new OverLimit(`The file has more than the limit of ${formatCount(MAX_ADDRESSES)} addresses to look up.`);
    return { lat: 0, lon: 0, asked, found: "" };
  }
}

const explain = (asked: string, fault: string): string => `${UNPLACED_REASON}"${shortened(asked, 100)}" ${fault}`;

function toOutcome(answer: Answer, asked: string): Located | string {
  switch (answer.match) {
    case "exact":
    case "inexact":
      return { lat: answer.lat, lon: answer.lon, quality: answer.match, asked, found: answer.found };
    case "centre":
      return explain(asked, "was found only as the centre of a postcode or town");
    case "tie":
      return explain(asked, "fits several places equally");
    case "abroad":
      return explain(asked, "is outside the United States, which is all that the Census geocoder knows");
    case "none":
      return explain(asked, "was not found");
  }
}
